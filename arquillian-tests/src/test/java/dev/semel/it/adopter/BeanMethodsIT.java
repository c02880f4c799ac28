package dev.semel.it.adopter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.idempotency.KeyInFlightException;
import dev.semel.idempotency.UnreadableResultException;
import dev.semel.it.adopter.app.Style;
import dev.semel.it.harness.Answer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BeanMethodsIT {
    private final Key key = Key.fresh();

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "AUTONOMOUS")
    void plainJdbcAndJpaCommitAndRollBackWithTheCommand(Style style) {
        key.call(style, "throw").expect(500);
        key.call(style, "throw-checked").expect(500);
        key.call(style, "oversize").expect(500);
        assertThat(key.effects()).isEmpty();

        key.call(style).expect(200);
        assertThat(key.effects()).containsExactly("jdbc", "jpa");
    }

    @Test
    void anAutonomousCommandBeginsNoTransaction() {
        var holder = key.until("action", () -> key.call(Style.AUTONOMOUS, "wait"));

        Adopter.eventually().until(() -> key.effects().equals(List.of("jdbc")));
        assertThat(key.stored("status")).containsExactly("IN_PROGRESS");
        key.openGate();
        holder.join().expect(200);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"void", "null", "zero", "false", "text", "list", "map", "optional", "empty", "opaque", "entity"})
    void aResultIsReplayedWithItsValueAndTypes(String kind) {
        assertThat(key.http().post("/api/results/" + kind).expect(200).body()).isEqualTo("equal");
        assertThat(key.runs()).isOne();
    }

    @Test
    void aResultThatWouldBeReplayedAsSomethingElseIsNotStored() {
        ResourceMethodsIT.assertProblem(key.http().post("/api/results/subclass"), 500, "result-not-stored");
        assertThat(key.stored("id")).isEmpty();
    }

    @InEveryStyle
    void theSameKeyTwiceInOneTransactionRunsOnce(Style style) {
        String[] results = key.http()
                .post("/api/calls/" + style + "/twice")
                .expect(200)
                .body()
                .split(" ");

        assertThat(results[1]).isEqualTo(results[0]);
        assertThat(key.steps()).containsExactly("acquired", "action", "duplicate", "completed");
        assertThat(key.effects()).containsExactly("jdbc", "jpa");
    }

    @InEveryStyle
    void aNestedCommandCommitsOrRollsBackWithTheOuterOne(Style style) {
        Key outer = new Key("outer-" + key.text(), key.server());
        key.http("then-throw").post("/api/calls/" + style + "/nested").expect(500);
        assertThat(key.stored("id")).isEmpty();

        String result =
                key.http().post("/api/calls/" + style + "/nested").expect(200).body();

        assertThat(key.call(style).body()).isEqualTo(result);
        assertThat(key.effects()).containsExactly("jdbc", "jpa");
        assertThat(outer.steps()).containsExactly("acquired", "failed:ACTION", "acquired", "completed");
    }

    @Test
    void aCommandThatCallsItselfWithItsOwnKeyIsInFlight() {
        assertThat(key.http().post("/api/calls/JOINED/recursive").body())
                .startsWith(KeyInFlightException.class.getName());
        assertThat(key.steps()).containsExactly("acquired", "in-flight", "failed:ACTION");
    }

    @Test
    void aNullKeyIsRefused() {
        Answer answer = key.server().header("X-Caller", "acme/ada").post("/api/calls/JOINED");

        assertThat(answer.body()).contains("InvalidKeyException: joined needs an idempotency key");
    }

    @InEveryStyle
    void aResultThatNoLongerDecodesIsAnErrorAndNoSecondRun(Style style) {
        key.call(style).expect(200);
        Adopter.SQL.rows("update semel_idempotency_record set result = '{' where idempotency_key = ?", key.text());

        assertThat(key.call(style).body()).startsWith(UnreadableResultException.class.getName());
        assertThat(key.runs()).isOne();
    }

    @Test
    void aServletsCallerIsTreatedLikeAResources() {
        String result = key.call(Style.JOINED).expect(200).body();

        assertThat(key.http().post("/servlet").body()).isEqualTo(result);
        // Enough to meet every thread that has served another caller.
        for (int i = 0; i < 128; i++) {
            key.anonymous().post("/servlet").expect(401);
        }
    }
}
