package dev.semel.it.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.semel.it.harness.Answer;
import dev.semel.it.harness.Http;
import dev.semel.it.harness.Orders;
import dev.semel.it.harness.Sql;
import dev.semel.it.harness.Token;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What the service must do however it is packaged. */
public abstract class PackagingContract {
    private static final String READER_HAS_CLAIM = """
            select exists (select from pg_locks
                           where pid = waiting.pid and relation = 'semel_idempotency_record'::regclass)
            from pg_locks as waiting where not granted and relation = 'purchase_order'::regclass
            """;

    /** A client that sends no token. */
    protected abstract Http http();

    protected abstract Sql sql();

    @Test
    public void twoIdenticalSubmitsTakeEffectOnce() {
        Http ada = http().as(Token.forNewTenant());
        String id = Orders.create(ada);
        int draftVersion = ada.get("/api/orders/" + id).expect(200).json().getInt("version");
        String key = UUID.randomUUID().toString();

        Answer first = ada.key(key).post("/api/orders/" + id + "/submit").expect(200);
        Answer second = ada.key(key).post("/api/orders/" + id + "/submit").expect(200);

        assertThat(second.body()).isEqualTo(first.body());
        assertThat(first.header("Idempotent-Replayed")).isNull();
        assertThat(second.header("Idempotent-Replayed")).isEqualTo("true");
        Answer order = ada.get("/api/orders/" + id).expect(200);
        assertThat(order.text("status")).isEqualTo("SUBMITTED");
        assertThat(order.json().getInt("version")).isEqualTo(draftVersion + 1);

        List<Map<String, Object>> records =
                sql().rows("select status, command_id from semel_idempotency_record where idempotency_key = ?", key);
        assertThat(records).extracting(row -> row.get("status")).containsExactly("COMPLETED");
        assertThat(sql().column("select event_type from semel_audit_entry where entity_id = ? order by seq", id))
                .containsExactly("ORDER_CREATED", "ORDER_SUBMITTED");
        assertThat(sql().column("select type from semel_outbox_message where aggregate_id = ? order by seq", id))
                .containsExactly("dev.semel.order.created", "dev.semel.order.submitted");
        Object command = records.get(0).get("command_id");
        assertThat(sql().column("select event_type from semel_audit_entry where command_id = ?", command))
                .containsExactly("ORDER_SUBMITTED");
        assertThat(sql().column("select type from semel_outbox_message where command_id = ?", command))
                .containsExactly("dev.semel.order.submitted");
    }

    /** With two connections each, as many commands as the pool has connections would wait for each other. */
    @Test
    public void aCommandReadsItsOrderOnTheConnectionThatClaimedItsKey() throws SQLException {
        Http ada = http().as(Token.forNewTenant());
        String id = Orders.create(ada);
        CompletableFuture<Answer> submit;
        try (Connection gate = sql().database().dataSource().getConnection();
                Statement statement = gate.createStatement()) {
            gate.setAutoCommit(false);
            statement.execute("lock table purchase_order");
            submit = CompletableFuture.supplyAsync(() -> ada.newKey().post("/api/orders/" + id + "/submit"));

            await().until(() -> !sql().column(READER_HAS_CLAIM).isEmpty());
            assertThat(sql().column(READER_HAS_CLAIM)).containsExactly(true);
            gate.rollback();
        }
        submit.join().expect(200);
    }

    @Test
    public void backgroundWorkRuns() {
        Http ada = http().as(Token.forNewTenant());
        Orders.create(ada);

        await().atMost(Duration.ofSeconds(30))
                .until(() -> ada.get("/api/audit/verify").expect(200).json().getInt("sealedEntries") == 1);
    }

    @Test
    public void metricsCountCommands() {
        Orders.create(http().as(Token.forNewTenant()));

        assertThat(http().get("/metrics").expect(200).body()).containsPattern("(?m)^semel_\\S*executed.* [1-9]");
    }

    @Test
    public void theServiceIsLiveAndItsReadinessIsChecked() {
        assertThat(http().get("/health/live").expect(200).text("status")).isEqualTo("UP");
        Answer ready = http().get("/health/ready").expect(200);

        assertThat(ready.text("status")).isEqualTo("UP");
        assertThat(ready.json().getJsonArray("checks")).isNotEmpty();
    }

    @Test
    public void openApiDescribesTheOrders() {
        assertThat(http().get("/openapi").expect(200).body()).contains("/orders/{id}/submit");
    }
}
