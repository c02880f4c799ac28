package dev.semel.outbox.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryAfterTest {
    private static final Instant NOW = Instant.parse("2026-03-01T10:00:00.900Z");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            120                           | none                          | 120
            99999999999999999999999       | none                          | 86400
            -5                            | none                          | 0
            soon                          | none                          | 0
            Sun, 01 Mar 2026 10:02:00 GMT | none                          | 120
            Sun, 01 Mar 2026 09:00:30 GMT | Sun, 01 Mar 2026 09:00:00 GMT | 30
            Sun, 01 Mar 2026 09:00:30 GMT | none                          | 0
            """)
    void secondsAndDatesAreReadByTheReceiversOwnClock(String value, String date, long seconds) {
        assertThat(read(value, date)).isEqualTo(Duration.ofSeconds(seconds));
    }

    @Test
    void noDamagedHeaderThrowsOrAsksForMoreThanADay() {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            char[] text = (i % 2 == 0 ? "Sun, 01 Mar 2026 10:02:00 GMT" : "1234567").toCharArray();
            text[random.nextInt(text.length)] = (char) (' ' + random.nextInt(95));

            assertThat(read(new String(text), "none")).isBetween(Duration.ZERO, Duration.ofDays(1));
        }
    }

    private static Duration read(String value, String date) {
        Map<String, List<String>> headers = Map.of("Retry-After", List.of(value), "Date", List.of(date));
        return RetryAfter.of(HttpHeaders.of(headers, (name, text) -> true), NOW);
    }
}
