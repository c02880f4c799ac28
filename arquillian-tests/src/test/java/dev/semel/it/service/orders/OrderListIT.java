package dev.semel.it.service.orders;

import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.it.harness.Answer;
import dev.semel.it.harness.Http;
import dev.semel.it.harness.Orders;
import dev.semel.it.harness.Service;
import dev.semel.it.harness.ServiceTest;
import dev.semel.it.harness.Token;
import jakarta.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jboss.arquillian.container.test.api.RunAsClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Lists and their cursors. */
@ServiceTest
@RunAsClient
class OrderListIT {
    private final Token token = Token.forNewTenant();
    private final Http ada = Service.http().as(token);

    @Test
    void anEmptyListSaysThatNothingFollows() {
        assertThat(ada.get("/api/orders").expect(200).body()).isEqualTo("{\"items\":[],\"next\":null}");
    }

    @Test
    void pagesHoldEveryOrderOnceNewestFirstWhateverItsStatus() {
        List<String> ids = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            ids.add(0, Orders.create(ada));
            if (i % 2 == 0) {
                ada.newKey().post("/api/orders/" + ids.get(0) + "/submit").expect(200);
            }
        }

        assertThat(pages("limit=3")).containsExactly(ids.subList(0, 3), ids.subList(3, 6));
        assertThat(pages("limit=4")).containsExactly(ids.subList(0, 4), ids.subList(4, 6));
        assertThat(pages("limit=500")).containsExactly(ids);
        assertThat(pages("limit=2&status=SUBMITTED"))
                .containsExactly(List.of(ids.get(1), ids.get(3)), List.of(ids.get(5)));
    }

    @Test
    void statusesAreReadInAnyCaseRepeatedOrWithCommas() {
        String draft = Orders.create(ada);
        String submitted = Orders.create(ada);
        ada.newKey().post("/api/orders/" + submitted + "/submit").expect(200);
        String cancelled = Orders.create(ada);
        ada.newKey().post("/api/orders/" + cancelled + "/cancel").expect(200);

        assertThat(pages("status=draft")).containsExactly(List.of(draft));
        assertThat(pages("status=DRAFT&status=CANCELLED")).containsExactly(List.of(cancelled, draft));
        assertThat(pages("status=DRAFT,submitted,DRAFT")).containsExactly(List.of(submitted, draft));
        assertThat(pages("status=&limit=")).containsExactly(List.of(cancelled, submitted, draft));
    }

    @Test
    void aNewOrderDoesNotShiftTheNextPage() {
        String oldest = Orders.create(ada);
        Orders.create(ada);
        String cursor = ada.get("/api/orders?limit=1").text("next");
        Orders.create(ada);

        assertThat(idsIn(ada.get("/api/orders?cursor=" + cursor))).containsExactly(oldest);
    }

    @Test
    void pagesOfVeryLargeOrdersEndEarlyAndLoseNone() {
        String line = "{\"sku\":\"" + "部".repeat(64) + "\",\"quantity\":1,\"unitPrice\":1}";
        String large = "{\"supplier\":\"S\",\"currency\":\"EUR\",\"lines\":["
                + String.join(",", Collections.nCopies(1_000, line)) + "]}";
        List<String> ids = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            ids.add(0, ada.newKey().post("/api/orders", large).expect(201).text("id"));
        }

        // Each has 235 kB of lines, so the ninth is the first to pass 2 MiB.
        assertThat(pages("limit=500")).containsExactly(ids.subList(0, 9), ids.subList(9, 18), ids.subList(18, 20));
    }

    @ParameterizedTest
    @CsvSource({
        "limit=0,limit",
        "limit=501,limit",
        "limit=-1,limit",
        "limit=1.5,limit",
        "limit=99999999999999999999,limit",
        "status=OPEN,status",
        "status=%00,status",
        "cursor=null,cursor",
        "cursor=%F0%9F%94%A9,cursor"
    })
    void aBadParameterIsNamed(String query, String field) {
        Answer answer = ada.get("/api/orders?" + query).expectProblem(400, "invalid-input");

        assertThat(answer.json().getValue("/errors/0/field")).isEqualTo(Json.createValue(field));
    }

    @Test
    void aDamagedCursorIsRefusedAndAnotherTenantsGivesNothingAway() {
        Orders.create(ada);
        Orders.create(ada);
        String cursor = ada.get("/api/orders?limit=1").text("next");

        ada.get("/api/orders?cursor=" + cursor.substring(1)).expectProblem(400, "invalid-input");
        ada.get("/api/orders?cursor=B" + cursor.substring(1)).expectProblem(400, "invalid-input");
        assertThat(idsIn(ada.as(Token.forNewTenant()).get("/api/orders?cursor=" + cursor)))
                .isEmpty();
    }

    private List<List<String>> pages(String query) {
        List<List<String>> pages = new ArrayList<>();
        String cursor = "";
        while (cursor != null) {
            Answer page = ada.get("/api/orders?" + query + "&cursor=" + cursor);
            pages.add(idsIn(page));
            cursor = page.json().getString("next", null);
        }
        return pages;
    }

    private static List<String> idsIn(Answer page) {
        return page.expect(200).items().stream()
                .map(order -> order.getString("id"))
                .toList();
    }
}
