package dev.semel.launcher;

import dev.semel.SemelException;
import java.util.Optional;

/** The environment variables that the launcher itself reads. A blank one counts as not set. */
final class Environment {

    private Environment() {}

    static Optional<String> text(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
    }

    static int positive(String name, int fallback) {
        String value = text(name).orElse(String.valueOf(fallback)).strip();
        if (!value.matches("[1-9]\\d{0,5}")) {
            throw new SemelException(name + " is \"" + value + "\", but must be a whole number from 1 to 999999.");
        }
        return Integer.parseInt(value);
    }
}
