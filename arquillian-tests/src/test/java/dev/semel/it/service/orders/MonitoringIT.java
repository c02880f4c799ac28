package dev.semel.it.service.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.semel.it.harness.Answer;
import dev.semel.it.harness.Http;
import dev.semel.it.harness.Orders;
import dev.semel.it.harness.Service;
import dev.semel.it.harness.ServiceTest;
import dev.semel.it.harness.Token;
import dev.semel.it.service.listeners.Script;
import jakarta.annotation.Resource;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What an operator sees of commands: metrics, logs and health. */
@ServiceTest
class MonitoringIT {
    private static final Logger LOG = Logger.getLogger(MonitoringIT.class.getName());

    private final Script script = new Script();

    @Resource(lookup = "java:comp/TransactionSynchronizationRegistry")
    TransactionSynchronizationRegistry transactions;

    @Test
    void everyOutcomeIsCountedByScopeAndNeverByKeyOrTenant() {
        Token token = Token.forNewTenant();
        Http ada = Service.http().as(token);
        Http keyed = ada.key(script.key());
        String cancel = "/api/orders/" + Orders.create(ada) + "/cancel";
        Map<String, Double> before = seriesOfCancel();

        script.at("observer", transactions::setRollbackOnly);
        keyed.post(cancel).expectProblem(500, "internal-error");
        script.at("observer", () -> keyed.post(cancel).expectProblem(409, "key-in-flight"));
        keyed.post(cancel).expect(200);
        keyed.post(cancel).expect(200);
        keyed.post(cancel).expect(200);
        keyed.post(cancel + "?other").expectProblem(409, "key-reused");
        ada.newKey().post(cancel).expectProblem(409, "wrong-state");

        Map<String, Double> increase = seriesOfCancel();
        before.forEach((series, value) -> increase.merge(series, -value, Double::sum));
        assertThat(increase)
                .containsEntry("executed_total", 1.0)
                .containsEntry("replayed_total", 2.0)
                .containsEntry("in_flight_total", 1.0)
                .containsEntry("mismatched_total", 1.0)
                .containsEntry("failed_total action", 1.0)
                .containsEntry("failed_total rollback", 1.0)
                .containsEntry("failed_total completion", 0.0)
                .containsEntry("duration_seconds_count", 3.0);
        assertThat(Service.http().get("/metrics").body()).doesNotContain(token.tenant(), script.key());
    }

    @Test
    void whatACommandLogsCarriesItsRequestIdAndWhatFollowsDoesNot() {
        String marker = UUID.randomUUID().toString();
        script.at("observer", () -> LOG.info("during " + marker));
        script.at("second.onDuplicate", () -> LOG.info("replaying " + marker));
        Http ada = Service.http().as(Token.forNewTenant()).key(script.key()).header("X-Request-Id", "trace-{0}");

        ada.post("/api/orders", Orders.DRAFT).expect(201);
        ada.post("/api/orders", Orders.DRAFT).expect(201);

        await().until(() -> Service.log().contains("replaying " + marker));
        assertThat(Service.log()).contains(": [request trace-{0}] during " + marker, ": replaying " + marker);
    }

    @Test
    void aFailedRequestIsLoggedUnderTheIdThatItsCallerWasGiven() {
        script.at("observer", () -> {
            throw new IllegalStateException("forced");
        });

        Answer failed =
                Service.http().as(Token.forNewTenant()).key(script.key()).post("/api/orders", Orders.DRAFT);

        String id = failed.expect(500).header("X-Request-Id");
        await().until(() -> Service.log().contains("[request " + id + "] The request failed"));
        assertThat(Service.log()).doesNotContain(script.key());
    }

    @Test
    void healthNeedsNoToken() {
        Service.http().get("/health/live").expect(200);

        assertThat(Service.http().get("/health/ready").expect(200).body()).contains("\"database\"");
    }

    private static Map<String, Double> seriesOfCancel() {
        Map<String, Double> series = new HashMap<>();
        Pattern.compile("(?m)^semel_commands_(\\w+)\\{(?=.*\"order\\.cancel\")(?:.*phase=\"(\\w+)\")?.*} (\\S+)$")
                .matcher(Service.http().get("/metrics").expect(200).body())
                .results()
                .forEach(line -> series.put(
                        line.group(1) + (line.group(2) == null ? "" : " " + line.group(2)),
                        Double.valueOf(line.group(3))));
        return series;
    }
}
