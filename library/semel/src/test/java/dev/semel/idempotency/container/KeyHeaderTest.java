package dev.semel.idempotency.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.semel.idempotency.InvalidKeyException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeyHeaderTest {
    private static final int ROUNDS = 20_000;

    private final Random random = new Random(1);

    @Test
    void everyPrintableKeySurvivesQuoting() {
        for (int i = 0; i < ROUNDS; i++) {
            String key = text("\"\\,; $1aZ~", 254) + "k";

            assertThat(KeyHeader.parse(List.of(" " + quoted(key) + "\t"))).isEqualTo(key);
        }
    }

    @Test
    void anyHeaderIsRefusedOrIsExactlyASpellingOfItsKey() {
        int accepted = 0;
        for (int i = 0; i < ROUNDS; i++) {
            String header = text("\"\"\"\\\\, aaab$\t\0\177é\ud800", 6);
            try {
                String key = KeyHeader.parse(List.of(header));
                assertThat(key).matches("[ -~]{1,255}").isNotBlank();
                assertThat(header.strip()).isIn(key, quoted(key));
                accepted++;
            } catch (InvalidKeyException refused) {
                assertThat(refused).hasMessageContaining(" must ");
            }
        }
        assertThat(accepted).isBetween(ROUNDS / 20, ROUNDS / 2);
    }

    @Test
    void twoKeysAreRefusedOnTwoLinesOrFoldedIntoOne() {
        for (List<String> lines : List.of(List.of("a", "a"), List.of("a, b"), List.of("\"a\", \"b\""))) {
            assertThatThrownBy(() -> KeyHeader.parse(lines)).hasMessageContaining("must be sent once");
        }
    }

    @Test
    void aHugeQuotedKeyIsRefusedWithoutOverflowingTheStack() {
        assertThatThrownBy(() -> KeyHeader.parse(List.of(quoted("a\\".repeat(50_000)))))
                .hasMessageContaining("longer than 255");
    }

    private static String quoted(String key) {
        return '"' + key.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private String text(String alphabet, int longest) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(longest + 1), 0, alphabet.length()).forEach(i -> text.append(alphabet.charAt(i)));
        return text.toString();
    }
}
