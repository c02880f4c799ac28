package dev.semel.orders.web;

import dev.semel.orders.usecase.InvalidInputException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads path and query parameters. Resources take them as text, because JAX-RS answers a failed conversion with a 404
 * that names nothing. An empty parameter counts as absent, as a form sends it.
 */
public final class Parameters {
    private static final int DEFAULT_LIMIT = 50;
    private static final int MAX_LIMIT = 500;
    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private Parameters() {}

    public static @Nullable String text(String name, @Nullable String value) {
        if (value != null && value.indexOf('\0') >= 0) {
            throw new InvalidInputException(name, "must not hold a NUL character");
        }
        return value == null || value.isBlank() ? null : value.strip();
    }

    public static int limit(@Nullable String value) {
        String text = text("limit", value);
        int limit = text == null ? DEFAULT_LIMIT : text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
        if (limit < 1 || limit > MAX_LIMIT) {
            throw new InvalidInputException("limit", "must be a whole number from 1 to " + MAX_LIMIT);
        }
        return limit;
    }

    /** A constant's name, in any case. */
    public static <E extends Enum<E>> Optional<E> choice(String name, @Nullable String value, Class<E> type) {
        return Optional.ofNullable(text(name, value))
                .map(text -> Arrays.stream(type.getEnumConstants())
                        .filter(constant -> constant.name().equalsIgnoreCase(text))
                        .findAny()
                        .orElseThrow(() -> new InvalidInputException(
                                name, "must be one of " + Arrays.toString(type.getEnumConstants()))));
    }

    /** The constants that a repeated or comma-separated parameter names; all of them if it names none. */
    public static <E extends Enum<E>> Set<E> choices(String name, List<String> values, Class<E> type) {
        Set<E> chosen = EnumSet.noneOf(type);
        for (String value : String.join(",", values).split(",", -1)) {
            choice(name, value, type).ifPresent(chosen::add);
        }
        return chosen.isEmpty() ? EnumSet.allOf(type) : chosen;
    }

    /** A UUID in either case. Stricter than {@link UUID#fromString}, which would read a truncated id as another one. */
    public static Optional<UUID> uuid(String value) {
        return ID.matcher(value).matches() ? Optional.of(UUID.fromString(value)) : Optional.empty();
    }
}
