package dev.semel.it.service.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.semel.it.harness.Answer;
import dev.semel.it.harness.Http;
import dev.semel.it.harness.Node;
import dev.semel.it.harness.Orders;
import dev.semel.it.harness.Program;
import dev.semel.it.harness.Service;
import dev.semel.it.harness.ServiceTest;
import dev.semel.it.harness.Token;
import jakarta.json.JsonObject;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jboss.arquillian.container.test.api.RunAsClient;
import org.junit.jupiter.api.Test;

@ServiceTest
@RunAsClient
class AuditApiIT {
    private final Token token = Token.forNewTenant();

    @Test
    void eachFilterFindsItsEntriesAndPagesGoInEitherOrder() {
        String order = Orders.create(ada());
        ada().key("submit-1")
                .header("X-Request-Id", "request-1")
                .post("/api/orders/" + order + "/submit")
                .expect(200);
        Service.http()
                .as(token.user("bob"))
                .newKey()
                .post("/api/orders/" + order + "/approve")
                .expect(200);
        Orders.create(ada());
        Orders.create(Service.http().as(Token.forNewTenant()));

        JsonObject submitted =
                ada().get("/api/audit?idempotencyKey=submit-1").items().get(0);
        String time = Instant.parse(submitted.getString("occurredAt"))
                .atOffset(ZoneOffset.ofHours(2))
                .toString();

        assertThat(submitted.getString("actor")).isEqualTo("ada");
        assertThat(submitted.getString("entityId")).isEqualTo(order);
        assertThat(submitted.getString("result")).isEqualTo("SUCCESS");
        assertThat(submitted.getJsonArray("changedFields").toString()).contains("\"status\"");
        assertThat(types("")).containsExactly("CREATED", "SUBMITTED", "APPROVED", "CREATED");
        assertThat(types("entityId=" + order.toUpperCase(Locale.ROOT) + "&order=newest"))
                .containsExactly("APPROVED", "SUBMITTED", "CREATED");
        assertThat(types("idempotencyKey=submit-1")).containsExactly("SUBMITTED");
        assertThat(types("requestId=request-1")).containsExactly("SUBMITTED");
        assertThat(types("actor=bob")).containsExactly("APPROVED");
        assertThat(types("eventType=ORDER_CREATED&actor=")).containsExactly("CREATED", "CREATED");
        assertThat(types("from=" + time)).containsExactly("SUBMITTED", "APPROVED", "CREATED");
        assertThat(types("from=2020-01-01&to=" + time)).containsExactly("CREATED");
        String cursor = ada().get("/api/audit?limit=2").text("next");
        assertThat(types("limit=2&cursor=" + cursor)).containsExactly("APPROVED", "CREATED");
        assertThat(ada().get("/api/audit?limit=2&cursor=" + cursor).json().isNull("next"))
                .isTrue();
    }

    @Test
    void badInputIsAnswered400WithItsField() {
        Map.of(
                        "audit?from=yesterday", "from",
                        "audit?to=2026-01-31T09:30:00", "to",
                        "audit?from=2026-02-01&to=2026-01-01", "to",
                        "audit?actor=a%00b", "actor",
                        "audit?cursor=AAAA", "cursor",
                        "audit/export?format=xml", "format",
                        "audit/verify?head=12", "head",
                        "commands?key=a&requestId=b", "key",
                        "commands/stats?bucket=PT15S", "bucket",
                        "commands/stats?bucket=1m", "bucket")
                .forEach((path, field) -> assertThat(ada().get("/api/" + path)
                                .expect(400)
                                .json()
                                .getJsonArray("errors")
                                .toString())
                        .contains("\"" + field + "\""));
    }

    @Test
    void onlyAnAuditorReadsTheTrail() {
        Http others = Service.http().as(token.roles("buyer", "approver", "operator"));

        assertThat(List.of("/api/audit", "/api/audit/export", "/api/audit/verify"))
                .allSatisfy(path -> assertThat(others.get(path).status()).isEqualTo(403));
    }

    @Test
    void exportsHoldTheTenantsMatchesWithFormulasDisarmedOnlyInCsv() {
        Service.http()
                .as(token.user("=zoë()"))
                .key("+1")
                .post("/api/orders", Orders.DRAFT)
                .expect(201);
        Orders.create(ada());
        Orders.create(Service.http().as(Token.forNewTenant()));

        Answer lines = ada().get("/api/audit/export").expect(200);
        Answer csv =
                ada().get("/api/audit/export?format=csv&idempotencyKey=%2B1").expect(200);

        assertThat(lines.header("Content-Type")).isEqualTo("application/x-ndjson");
        assertThat(lines.body().lines()).hasSize(2).first().asString().contains("\"actor\":\"=zoë()\"");
        assertThat(csv.header("Content-Disposition")).isEqualTo("attachment; filename=\"audit.csv\"");
        assertThat(csv.body().lines()).hasSize(2).last().asString().contains(",\"'=zoë()\",", ",\"'+1\",");
    }

    @Test
    void theApiAndTheCommandLineSeeASealedChainAndThenItsBreak() {
        Orders.create(ada());
        Orders.create(ada());
        await().until(() -> verify("").getInt("sealedEntries") == 2);
        String head = verify("").getString("head");
        assertThat(verify("?head=" + head).getBoolean("valid")).isTrue();
        assertThat(verify("?head=9" + head).getJsonObject("firstBreak").getString("kind"))
                .isEqualTo("CHAIN_TRUNCATED");
        assertThat(semelVerify("--tenant", token.tenant(), "--head", head))
                .isEqualTo(new Program.Result(
                        0, token.tenant() + ": valid, 2 entries sealed, 0 waiting, head " + head + "\n", ""));
        assertThat(semelVerify("--tenant", "misspelt").status()).isEqualTo(1);
        int seq = ada().get("/api/audit").items().get(1).getInt("seq");

        setActor(seq, "eve");

        try {
            assertThat(verify("").getBoolean("valid")).isFalse();
            assertThat(verify("").getJsonObject("firstBreak").getInt("entrySeq"))
                    .isEqualTo(seq);
            Program.Result broken = semelVerify();
            assertThat(broken.status()).isEqualTo(3);
            assertThat(broken.out()).contains(token.tenant() + ": BROKEN (ENTRY_CHANGED). Entry " + seq);
        } finally {
            setActor(seq, "ada");
        }
    }

    @Test
    void theMetricsTellTheSealingLag() {
        assertThat(Service.http().get("/metrics").body())
                .containsPattern("(?m)^semel_audit_sealing_lag_seconds\\{.*} \\d")
                .containsPattern("(?m)^semel_audit_attempts_dropped\\{.*} \\d");
    }

    private Http ada() {
        return Service.http().as(token);
    }

    private List<String> types(String query) {
        return ada().get("/api/audit?" + query).expect(200).items().stream()
                .map(entry -> entry.getString("eventType").replace("ORDER_", ""))
                .toList();
    }

    private JsonObject verify(String query) {
        return ada().get("/api/audit/verify" + query).expect(200).json();
    }

    private static Program.Result semelVerify(String... options) {
        String[] arguments = ("audit verify " + String.join(" ", options)).split(" ");
        return Program.semel(Node.settings(Service.database()), arguments);
    }

    private static void setActor(int seq, String actor) {
        Service.database().execute("""
                alter table semel_audit_entry disable trigger append_only;
                update semel_audit_entry set actor = '%s' where seq = %d;
                alter table semel_audit_entry enable always trigger append_only
                """.formatted(actor, seq));
    }
}
