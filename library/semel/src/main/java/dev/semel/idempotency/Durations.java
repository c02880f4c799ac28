package dev.semel.idempotency;

import java.time.Duration;

/**
 * The three lengths of time that govern a key.
 *
 * @param ttl how long after its completion a result is replayed
 * @param lease how long an autonomous holder may be silent before another takes over
 * @param maxWait how long a duplicate waits for the holder's result
 */
public record Durations(Duration ttl, Duration lease, Duration maxWait) {
    private static final Duration CENTURY = Duration.ofDays(36_500);

    /** 24 hours, 30 seconds and 2 seconds. */
    public static final Durations DEFAULT =
            new Durations(Duration.ofHours(24), Duration.ofSeconds(30), Duration.ofSeconds(2));

    public Durations {
        check("ttl", ttl, Duration.ofMillis(1));
        check("lease", lease, Duration.ofMillis(100));
        check("wait", maxWait, Duration.ZERO);
    }

    private static void check(String name, Duration value, Duration least) {
        if (value.compareTo(least) < 0 || value.compareTo(CENTURY) > 0) {
            throw new IllegalArgumentException(
                    "The " + name + " is " + value + ", but must be between " + least + " and 100 years");
        }
    }
}
