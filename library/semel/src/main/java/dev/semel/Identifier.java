package dev.semel;

import java.util.Optional;

/** The rule for names that the library stores and indexes: tenants, callers, scopes and keys. */
public final class Identifier {
    /** In characters. Two such names still fit one PostgreSQL index entry. */
    public static final int MAX_LENGTH = 255;

    private Identifier() {}

    /** Says what is wrong with the text, without repeating it. */
    public static Optional<String> fault(String text) {
        if (text.isBlank()) {
            return Optional.of("must not be empty");
        }
        if (text.length() > MAX_LENGTH) {
            return Optional.of("must not be longer than " + MAX_LENGTH + " characters");
        }
        for (int i = 0; i < text.length(); ) {
            int character = text.codePointAt(i);
            if (Character.isISOControl(character) || Character.getType(character) == Character.SURROGATE) {
                return Optional.of("must not hold control characters or half of a surrogate pair");
            }
            i += Character.charCount(character);
        }
        return Optional.empty();
    }

    /** Throws {@link IllegalArgumentException} if the text has a {@link #fault}. */
    public static void check(String what, String text) {
        fault(text).ifPresent(fault -> {
            throw new IllegalArgumentException(what + " " + fault);
        });
    }
}
