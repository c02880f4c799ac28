package dev.semel.internal;

import dev.semel.SemelException;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.microprofile.config.Config;

/** Reads settings, and names the one that is wrong. The source maps a name to its text. */
public record Settings(Function<String, Optional<String>> source) {

    public static Settings of(Config config) {
        return new Settings(name -> config.getOptionalValue(name, String.class));
    }

    public Optional<String> text(String name) {
        return source.apply(name).map(String::strip).filter(text -> !text.isEmpty());
    }

    /** An ISO-8601 duration that is not negative. */
    public Duration duration(String name, Duration fallback) {
        return text(name).map(text -> parseDuration(name, text)).orElse(fallback);
    }

    /** A whole number that is not negative. */
    public int number(String name, int fallback) {
        return text(name)
                .map(text -> {
                    if (!text.matches("\\d{1,9}")) {
                        throw invalid(name, text, "a whole number");
                    }
                    return Integer.parseInt(text);
                })
                .orElse(fallback);
    }

    public boolean flag(String name, boolean fallback) {
        return text(name)
                .map(text -> switch (text.toLowerCase(Locale.ROOT)) {
                    case "true" -> true;
                    case "false" -> false;
                    default -> throw invalid(name, text, "true or false");
                })
                .orElse(fallback);
    }

    /** Parses an ISO-8601 duration that is not negative; {@code name} says where the text came from. */
    public static Duration parseDuration(String name, String text) {
        try {
            Duration duration = Duration.parse(text.strip());
            if (duration.isNegative()) {
                throw invalid(name, text, "a duration that is not negative");
            }
            return duration;
        } catch (DateTimeParseException e) {
            throw invalid(name, text, "an ISO-8601 duration such as PT30S, PT24H or P7D");
        }
    }

    public static SemelException invalid(String name, String text, String expected) {
        return new SemelException(name + " is \"" + text + "\", but must be " + expected);
    }
}
