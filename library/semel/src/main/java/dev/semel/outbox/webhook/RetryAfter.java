package dev.semel.outbox.webhook;

import java.math.BigInteger;
import java.net.http.HttpHeaders;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Optional;

/** Reads the {@code Retry-After} header, in seconds or as a date. */
final class RetryAfter {
    /** One wrong header must not stop a destination for years. */
    private static final long LONGEST_SECONDS = Duration.ofDays(1).toSeconds();

    private RetryAfter() {}

    /** Zero if there is none or it makes no sense. A date counts from the response's own {@code Date} if it has one. */
    static Duration of(HttpHeaders headers, Instant now) {
        String value = headers.firstValue("Retry-After").orElse("").strip();
        if (value.matches("\\d{1,100}")) {
            return Duration.ofSeconds(new BigInteger(value)
                    .min(BigInteger.valueOf(LONGEST_SECONDS))
                    .longValue());
        }
        Instant sent = headers.firstValue("Date").flatMap(RetryAfter::date).orElse(now);
        long seconds = date(value)
                .map(until -> until.getEpochSecond() - sent.getEpochSecond())
                .orElse(0L);
        return Duration.ofSeconds(Math.max(0, Math.min(seconds, LONGEST_SECONDS)));
    }

    private static Optional<Instant> date(String text) {
        try {
            return Optional.of(DateTimeFormatter.RFC_1123_DATE_TIME.parse(text, Instant::from));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }
}
