package dev.semel.it.adopter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.idempotency.KeyInFlightException;
import dev.semel.idempotency.KeyReusedException;
import dev.semel.it.adopter.app.Style;
import dev.semel.it.harness.Answer;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The rules of docs/listeners.md, in a container. */
class ListenerRulesIT {
    private final Key key = Key.fresh();

    @InEveryStyle
    void everyListenerBeanIsCalledByPriority(Style style) {
        key.call(style, "show-order").expect(200);

        assertThat(key.steps())
                .containsExactly("first", "second", "acquired", "action", "first", "second", "completed");
    }

    @InEveryStyle
    void callbacksAndActionShareTheCallersThreadAndOneLease(Style style) {
        Answer answer = key.call(style).expect(200);

        assertThat(key.steps()).containsExactly("acquired", "action", "completed");
        assertThat(key.traced("thread")).containsOnly(answer.header("X-Thread"));
        assertThat(key.traced("lease"))
                .containsOnly((String) key.stored("command_id::text").get(0));
    }

    @InEveryStyle
    void anActionThatThrowsFailsOnceAndFreesTheKey(Style style) {
        assertThat(key.call(style, "throw").expect(500).body()).contains("IllegalStateException: unchecked");
        assertThat(key.call(style, "throw-checked").expect(500).body()).isEqualTo("java.io.IOException: checked");

        assertThat(key.steps())
                .containsExactly("acquired", "action", "failed:ACTION", "acquired", "action", "failed:ACTION");
        assertThat(key.stored("id")).isEmpty();
    }

    @InEveryStyle
    void nothingFollowsADuplicateOrAnInFlightCall(Style style) {
        var holder = key.until("action", () -> key.call(style, "wait"));
        assertThat(key.call(style).body()).startsWith(KeyInFlightException.class.getName());
        key.openGate();
        String result = holder.join().expect(200).body();

        assertThat(key.call(style).body()).isEqualTo(result);
        assertThat(key.steps()).containsExactly("acquired", "action", "in-flight", "completed", "duplicate");
    }

    @InEveryStyle
    void theResultHasCommittedWhenOnCompletedRuns(Style style) {
        var holder = key.until("completed", () -> key.call(style, "wait-on-completed"));
        List<Object> status = key.stored("status");
        key.openGate();

        holder.join().expect(200);
        assertThat(status).containsExactly("COMPLETED");
    }

    @InEveryStyle
    void aResultThatCannotBeStoredFailsInCompletion(Style style) {
        assertThat(key.call(style, "oversize").expect(500).body()).contains("the limit is 10000");

        assertThat(key.steps()).containsExactly("acquired", "action", "failed:COMPLETION");
    }

    @InEveryStyle
    void onCompletedWaitsForTheCallersCommit(Style style) {
        key.http().post("/api/calls/" + style + "/enclosed").expect(200);

        assertThat(key.steps()).containsExactly("acquired", "action", "returned", "completed");
    }

    @InEveryStyle
    void theCallersRollbackIsReportedAndFreesTheKey(Style style) {
        key.http("then-throw").post("/api/calls/" + style + "/enclosed").expect(500);

        assertThat(key.steps()).containsExactly("acquired", "action", "returned", "failed:ROLLBACK");
        assertThat(key.effects()).isEmpty();
        assertThat(key.stored("id")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "AUTONOMOUS")
    void aCommitThatFailsOrIsVetoedIsARollback(Style style) {
        key.call(style, "fail-at-flush").expect(500);
        key.call(style, "roll-back");

        assertThat(key.steps())
                .containsExactly("acquired", "action", "failed:ROLLBACK", "acquired", "action", "failed:ROLLBACK");
        assertThat(key.effects()).isEmpty();
        assertThat(key.stored("id")).isEmpty();
    }

    @InEveryStyle
    void aMismatchFiresNothing(Style style) {
        key.call(style).expect(200);

        Answer other = key.http().post("/api/calls/" + style + "?amount=2");

        assertThat(other.body()).startsWith(KeyReusedException.class.getName()).doesNotContain(key.text());
        assertThat(key.steps()).containsExactly("acquired", "action", "completed");
    }

    @InEveryStyle
    void listenersThatThrowAreLoggedAndChangeNothing(Style style) {
        assertThat(key.call(style, "throw-checked", "listeners-throw").body())
                .isEqualTo("java.io.IOException: checked");
        String result = key.call(style, "listeners-throw").expect(200).body();

        assertThat(key.call(style, "listeners-throw").body()).isEqualTo(result);
        assertThat(key.steps())
                .containsExactly("acquired", "action", "failed:ACTION", "acquired", "action", "completed", "duplicate");
        assertThat(key.effects()).contains("jdbc");
        String subject = " failed in onCompleted for "
                + key.stored("scope || ' (key digest ' || id").get(0);
        Adopter.eventually()
                .untilAsserted(() -> assertThat(Adopter.node().log().lines().filter(line -> line.contains(subject)))
                        .hasSize(2)
                        .allMatch(line -> line.contains("WARNING"))
                        .anyMatch(line -> line.contains("Saboteur")));
        assertThat(Adopter.node().log().lines().filter(line -> line.contains(key.text())))
                .isEmpty();
    }

    @InEveryStyle
    void whatAListenerWritesOutlivesTheCommandsRollback(Style style) {
        key.http("listeners-write", "then-throw")
                .post("/api/calls/" + style + "/enclosed")
                .expect(500);

        assertThat(key.effects()).containsExactly("listener", "listener");
    }

    @InEveryStyle
    void anErrorInOnAcquiredIsThrownOnceTheLeaseIsSettled(Style style) {
        assertThat(key.call(style, "error-on-acquired").expect(500).body()).contains("AssertionError: from a listener");

        assertThat(key.steps()).containsExactly("acquired", "failed:ACTION");
        key.call(style).expect(200);
    }

    @InEveryStyle
    void anErrorInOnCompletedIsThrownAndTheResultStands(Style style) {
        assertThat(key.call(style, "error-on-completed").expect(500).body())
                .contains("AssertionError: from a listener");

        key.call(style).expect(200);
        assertThat(key.steps()).containsExactly("acquired", "action", "completed", "duplicate");
    }
}
