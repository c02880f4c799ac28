package dev.semel.it.adopter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.idempotency.KeyInFlightException;
import dev.semel.it.adopter.app.Style;
import dev.semel.it.harness.Answer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The application's pool has four connections. */
class ConcurrencyIT {
    private final Key key = Key.fresh();

    @ParameterizedTest
    @ValueSource(strings = {"response", "autonomous", "stateless"})
    void twentyFirstRequestsAtOnceHaveOneEffect(String endpoint) {
        List<Answer> answers = joined(Adopter.atOnce(20, i -> key.post(endpoint, "linger")));

        assertThat(answers).extracting(Answer::status).isSubsetOf(201, 409);
        assertThat(answers.stream()
                        .filter(answer -> answer.status() == 201)
                        .map(Answer::body)
                        .distinct())
                .hasSize(1);
        assertThat(key.runs()).isOne();
        assertThat(key.effects()).containsExactly("jdbc", "jpa");
    }

    @InEveryStyle
    void sixteenKeysAtOnceAllFinish(Style style) {
        List<Key> keys = Stream.generate(Key::fresh).limit(16).toList();

        List<Answer> answers =
                joined(Adopter.atOnce(16, i -> keys.get(i).call(style, "linger", i % 2 == 0 ? "throw-checked" : "")));

        assertThat(answers).filteredOn(answer -> answer.status() == 200).hasSize(8);
        assertThat(answers)
                .filteredOn(answer -> answer.body().endsWith("IOException: checked"))
                .hasSize(8);
    }

    @Test
    void twoHundredDuplicatesOfASlowKeyDoNotStopOtherKeys() {
        var holder = key.until("action", () -> key.post("patient", "wait"));
        List<CompletableFuture<Answer>> duplicates = Adopter.atOnce(200, i -> key.post("patient"));
        try {
            Adopter.eventually()
                    .until(() -> duplicates.stream().filter(Future::isDone).count() == 200 - Adopter.MAX_WAITERS);

            joined(Adopter.atOnce(10, i -> Key.fresh().post("patient"))).forEach(other -> other.expect(201));
            assertThat(holder).isNotDone();
        } finally {
            key.openGate();
        }

        String result = holder.join().expect(201).body();
        assertThat(joined(duplicates))
                .filteredOn(answer -> answer.body().equals(result))
                .hasSize(Adopter.MAX_WAITERS);
        assertThat(joined(duplicates))
                .filteredOn(answer -> answer.status() != 201)
                .allSatisfy(answer -> {
                    ResourceMethodsIT.assertProblem(answer, 409, "key-in-flight");
                    assertThat(answer.header("Retry-After")).isEqualTo("1");
                });
    }

    @Test
    void heartbeatsKeepAKeyForThreeLeasesWhileThePoolIsExhaustedAndFireNothing() {
        List<Key> keys = Stream.generate(Key::fresh).limit(4).toList();
        var holders = keys.stream()
                .map(each -> each.until("action", () -> each.call(Style.AUTONOMOUS_TRANSACTIONAL, "wait")))
                .toList();
        Key last = keys.get(3);
        try {
            Adopter.eventually()
                    .until(() -> last.stored("now() > created_at + interval '6 seconds'")
                            .contains(true));

            assertThat(last.call(Style.AUTONOMOUS_TRANSACTIONAL).body())
                    .startsWith(KeyInFlightException.class.getName());
        } finally {
            keys.forEach(Key::openGate);
        }

        joined(holders).forEach(answer -> answer.expect(200));
        assertThat(last.steps()).containsExactly("acquired", "action", "in-flight", "completed");
    }

    private static List<Answer> joined(List<CompletableFuture<Answer>> calls) {
        return calls.stream().map(CompletableFuture::join).toList();
    }
}
