package dev.semel.outbox.transport;

import dev.semel.SemelException;
import dev.semel.internal.Settings;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** One destination's settings, by the end of their names: {@code url}, {@code producer.linger.ms}. Not thread-safe. */
public final class DestinationSettings {
    private final String prefix;
    private final Map<String, String> values;
    private final Set<String> unread;
    private final Settings parser;

    /**
     * Takes the values that are set.
     *
     * @param prefix what comes before the keys in the settings' full names, for error messages
     */
    public DestinationSettings(String prefix, Map<String, String> values) {
        this.prefix = prefix;
        this.values = Map.copyOf(values);
        this.unread = new HashSet<>(values.keySet());
        this.parser = new Settings(name -> text(name.substring(prefix.length())));
    }

    public Optional<String> text(String key) {
        unread.remove(key);
        return Optional.ofNullable(values.get(key));
    }

    public String required(String key, String expected) {
        return text(key).orElseThrow(() -> invalid(key, expected));
    }

    /** The values between commas. */
    public List<String> list(String key) {
        return Arrays.stream(text(key).orElse("").split(","))
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .toList();
    }

    public Duration positiveDuration(String key, Duration fallback) {
        Duration duration = parser.duration(prefix + key, fallback);
        if (duration.toMillis() == 0) {
            throw invalid(key, "at least a millisecond");
        }
        return duration;
    }

    public int positiveNumber(String key, int fallback) {
        int number = parser.number(prefix + key, fallback);
        if (number == 0) {
            throw invalid(key, "at least 1");
        }
        return number;
    }

    /** The settings whose keys begin with {@code group} and a dot, without that beginning. */
    public Map<String, String> under(String group) {
        Map<String, String> found = new TreeMap<>();
        values.forEach((key, value) -> {
            if (key.startsWith(group + ".")) {
                unread.remove(key);
                found.put(key.substring(group.length() + 1), value);
            }
        });
        return found;
    }

    /** An error that names the setting but not its value, which may be secret. */
    public SemelException invalid(String key, String expected) {
        return new SemelException(prefix + key + " must be " + expected);
    }

    /** Refuses what nobody has read: a misspelt filter would otherwise send a receiver more than it should get. */
    public void refuseUnread() {
        if (!unread.isEmpty()) {
            throw new SemelException(prefix + unread.iterator().next() + " is not a setting of this destination");
        }
    }
}
