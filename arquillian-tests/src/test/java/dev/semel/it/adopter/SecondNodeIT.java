package dev.semel.it.adopter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.it.harness.Answer;
import dev.semel.it.harness.Node;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** A node with other settings beside the shared one. It is frozen, and in the end killed. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SecondNodeIT {
    private static Node second;

    @BeforeAll
    static void startWithoutFlywaysHistory() {
        Adopter.node();
        Adopter.DATABASE.execute("drop table semel_schema_history");
        second = Adopter.newNode()
                .env("SEMEL_MIGRATE", "false")
                .env("SEMEL_IDEMPOTENCY_KEY_REUSE_STATUS", "422")
                .start();
    }

    @AfterAll
    static void stop() {
        second.close();
    }

    @Test
    void withMigrationsOffTheTablesAreUsedAsTheyAre() {
        Key key = Key.fresh();

        assertThat(key.on(second).post("response").expect(201).body())
                .isEqualTo(key.post("response").body());
        assertThat(Adopter.SQL.count("select count(to_regclass('semel_schema_history'))"))
                .isZero();
    }

    @Test
    void aSettingMakesAReusedKey422() {
        Key key = Key.fresh().on(second);
        key.post("response/1").expect(201);

        ResourceMethodsIT.assertProblem(key.post("response/2"), 422, "key-reused");
    }

    @Test
    void aFrozenHolderRollsBackAfterATakeover() {
        Key key = Key.fresh();
        Key frozen = key.on(second);
        var stale = frozen.until("action", () -> frozen.post("autonomous", "wait"));
        Answer takeover;
        second.pause();
        try {
            takeover = Adopter.eventually().until(() -> key.post("autonomous"), answer -> answer.status() != 409);
        } finally {
            second.resume();
        }
        frozen.openGate();

        ResourceMethodsIT.assertProblem(stale.join(), 503, "outcome-unknown");
        assertThat(frozen.steps()).containsExactly("acquired", "action", "failed:COMPLETION");
        assertThat(frozen.post("autonomous").body())
                .isEqualTo(takeover.expect(201).body());
        assertThat(key.effects()).containsExactly("jdbc", "jpa");
    }

    @Test
    void aHolderThatLearnsOfTheTakeoverOnlyAtItsCommitRollsBack() {
        Key key = Key.fresh().on(second);
        var stale = key.until("action", () -> key.post("autonomous/long", "wait"));
        Adopter.SQL.rows(
                "update semel_idempotency_record set lease_until = now() where idempotency_key = ?", key.text());
        Answer takeover = key.post("autonomous/long").expect(201);
        key.openGate();

        ResourceMethodsIT.assertProblem(stale.join(), 503, "outcome-unknown");
        assertThat(key.post("autonomous/long").body()).isEqualTo(takeover.body());
        assertThat(key.effects()).containsExactly("jdbc", "jpa");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void afterACrashWhatHadCommittedIsReplayedAndTheRestRunsAgain() {
        Map<String, Key> committed = Map.of("response", Key.fresh(), "autonomous", Key.fresh());
        Map<String, Key> unfinished = Map.of("response", Key.fresh(), "autonomous", Key.fresh());
        committed.forEach((endpoint, key) ->
                key.on(second).until("completed", () -> key.on(second).post(endpoint, "wait-on-completed")));
        unfinished.forEach((endpoint, key) ->
                key.on(second).until("action", () -> key.on(second).post(endpoint, "wait")));

        second.kill();

        committed.forEach((endpoint, key) -> {
            assertThat(key.post(endpoint).expect(201).header("Idempotent-Replayed"))
                    .isEqualTo("true");
            assertThat(key.effects()).containsExactly("jdbc", "jpa");
        });
        unfinished.forEach((endpoint, key) -> {
            Adopter.eventually().until(() -> key.post(endpoint).status() == 201);
            assertThat(key.runs()).isOne();
            assertThat(key.effects()).containsExactly("jdbc", "jpa");
        });
    }
}
