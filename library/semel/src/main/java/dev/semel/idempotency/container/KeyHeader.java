package dev.semel.idempotency.container;

import dev.semel.idempotency.InvalidKeyException;
import java.util.List;
import java.util.regex.Pattern;

/** Reads {@code Idempotency-Key}, bare as Stripe's clients send it or quoted as the IETF draft has it. */
final class KeyHeader {
    private static final Pattern QUOTED = Pattern.compile("\"(?:[^\"\\\\]|\\\\[\"\\\\])*+\"");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

    private KeyHeader() {}

    static String parse(List<String> lines) {
        String text = lines.get(0).strip();
        boolean quoted = text.startsWith("\"");
        // A proxy may fold two header lines into one, with a comma between them.
        if (lines.size() > 1 || (!quoted && text.contains(","))) {
            throw new InvalidKeyException(
                    "The " + RequestKey.HEADER + " header must be sent once; quote a key that holds a comma");
        }
        if (quoted && !QUOTED.matcher(text).matches()) {
            throw new InvalidKeyException(
                    "The " + RequestKey.HEADER + " header must be sent once, as one quoted string or with no quotes");
        }
        String key =
                quoted ? ESCAPE.matcher(text.substring(1, text.length() - 1)).replaceAll("$1") : text;
        InvalidKeyException.check(key);
        for (int i = 0; i < key.length(); i++) {
            if (key.charAt(i) > '~') {
                throw new InvalidKeyException(
                        "The " + RequestKey.HEADER + " header must be ASCII: HTTP defines no other encoding for it");
            }
        }
        return key;
    }
}
