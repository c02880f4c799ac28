package dev.semel.it.console;

import static dev.semel.it.console.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.it.harness.Http;
import dev.semel.it.harness.Node;
import dev.semel.it.harness.Program;
import jakarta.json.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

/** The tests share one demo, so the one that checks its start comes first, and the one that stops it last. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DemoIT {

    private static final Node DEMO = Node.demo();

    @RegisterExtension
    final Browser browser = new Browser();

    @BeforeAll
    static void start() {
        DEMO.start();
    }

    @AfterAll
    static void close() {
        DEMO.close();
    }

    @Test
    @Order(1)
    void itStartsWithOrdersInEveryStateAndKeepsAddingMore() {
        List<JsonObject> orders = dev().get("/api/orders?limit=500").items();

        assertThat(orders)
                .map(order -> order.getString("status"))
                .contains("DRAFT", "SUBMITTED", "APPROVED", "REJECTED", "CANCELLED");
        eventually(() -> assertThat(dev().get("/api/orders?limit=500").items()).hasSizeGreaterThan(orders.size()));
    }

    @Test
    void theKeyThatItSuggestsShowsReplaysAReuseAndDeliveries() {
        browser.open(DEMO.address(), "token=" + printed("#token=(\\S+)").get(0));

        browser.type("#search", printed("search for the key (\\S+)\\.").get(0), Keys.ENTER);

        browser.expect(".command", "Replayed", "Key reused", "4 requests, 1 effect", "Delivered", "warehouse");
    }

    @Test
    void itsSecondLinkSignsInSomeoneWhoCanApprove() {
        browser.open(DEMO.address(), "token=" + printed("#token=(\\S+)").get(1));
        browser.expect("#user", "grace");
        JsonObject waiting = dev().get("/api/orders?status=SUBMITTED&limit=500").items().stream()
                .reduce((newer, older) -> older)
                .orElseThrow();

        browser.open(DEMO.address(), "/order?id=" + waiting.getString("id"));
        browser.click("Approve");

        browser.expect("h1", "Approved");
    }

    @Test
    void deadMessagesShowTheirErrorAndCanBeDiscardedOrRedriven() {
        browser.open(DEMO.address(), "token=" + printed("#token=(\\S+)").get(0));
        browser.click("Outbox");
        eventually(() -> assertThat(browser.texts("tbody tr")).hasSizeGreaterThanOrEqualTo(3));
        browser.expect("main", "Needs attention", "3 attempts", "HTTP 500", "The ledger is locked");
        List<JsonObject> dead = dev().get("/api/outbox?status=DEAD").items();

        browser.click("Discard");
        browser.click("Discard");
        browser.expect("#toasts", "The message is discarded");
        browser.click("Redrive");
        browser.expect("#toasts", "1 delivery will be tried again");
        browser.click("Redrive all dead");

        browser.expect("main", "No dead messages");
        eventually(() -> assertThat(dead)
                .map(DemoIT::statusNow)
                .containsOnly("DISCARDED", "DELIVERED")
                .containsOnlyOnce("DISCARDED"));
    }

    @Test
    void itRefusesToSendMadeUpOrdersToARealDatabaseOrReceiver() {
        Map<String, String> real = Map.of("SEMEL_DB_URL", "x", "SEMEL_OUTBOX_WEBHOOK_CRM_URL", "x");

        Program.Result refusal = Program.semel(real, "demo");

        assertThat(refusal.status()).isOne();
        assertThat(refusal.err()).contains("Unset SEMEL_DB_URL and SEMEL_OUTBOX_WEBHOOK_CRM_URL.");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void stoppingItRemovesItsDataDirectory() {
        Path data = Path.of(printed("--data-dir (\\S+),").get(0));
        assertThat(data).isNotEmptyDirectory();

        Program.Result end = DEMO.stop();

        assertThat(end.status()).isZero();
        assertThat(end.err()).isEmpty();
        assertThat(data).doesNotExist();
    }

    private static String statusNow(JsonObject message) {
        String query = "?aggregateId=" + message.getString("aggregateId") + "&type=" + message.getString("type");
        return dev().get("/api/outbox" + query).items().get(0).getString("status");
    }

    private static Http dev() {
        return DEMO.http().bearer(printed("#token=(\\S+)").get(0));
    }

    private static List<String> printed(String pattern) {
        return Pattern.compile(pattern)
                .matcher(DEMO.launcher().out())
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
