package dev.semel.outbox.dispatch;

import dev.semel.internal.Settings;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** The waits between attempts. After the last, a delivery is dead. */
record RetryPolicy(List<Duration> delays) {
    private static final String SETTING = "semel.outbox.retry-delays";
    private static final String DEFAULT = "PT1S,PT5S,PT30S,PT2M,PT10M,PT30M,PT1H,PT2H,PT3H,PT4H,PT4H,PT4H,PT4H,PT4H";
    private static final Duration LONGEST = Duration.ofDays(365);
    private static final double JITTER = 0.2;

    static RetryPolicy of(Settings settings) {
        String text = settings.text(SETTING).orElse(DEFAULT);
        List<Duration> delays = Arrays.stream(text.split(",", -1))
                .map(delay -> Settings.parseDuration(SETTING, delay))
                .toList();
        if (delays.stream().anyMatch(delay -> delay.compareTo(LONGEST) > 0)) {
            throw Settings.invalid(SETTING, text, "durations of at most a year");
        }
        return new RetryPolicy(delays);
    }

    /** The wait after so many failures, or none if there were too many. Jitter only lengthens it. */
    Optional<Duration> after(int failures) {
        if (failures > delays.size()) {
            return Optional.empty();
        }
        Duration delay = delays.get(failures - 1);
        return Optional.of(delay.plusMillis(
                (long) (delay.toMillis() * ThreadLocalRandom.current().nextDouble(JITTER))));
    }
}
