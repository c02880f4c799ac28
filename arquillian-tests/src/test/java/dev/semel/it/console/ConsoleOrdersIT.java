package dev.semel.it.console;

import static dev.semel.it.console.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.it.harness.Orders;
import dev.semel.it.harness.ServiceTest;
import java.util.stream.IntStream;
import org.jboss.arquillian.container.test.api.RunAsClient;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

@ServiceTest
@RunAsClient
class ConsoleOrdersIT extends ConsoleCase {

    @Test
    void anOrderIsCreatedEditedAndSubmittedByOneUserAndApprovedByAnother() {
        signIn(ada);
        browser.expect("main", "No orders yet", "No commands in this period");
        fillInOrder("Northwind", "0.12");
        browser.click("Create draft");
        browser.expect("h1", "Northwind", "Draft");

        browser.click("Edit");
        browser.type("[name=quantity]", "300");
        browser.click("Save draft");
        browser.expect(".total", "36.00 EUR");
        browser.click("Submit");
        browser.expect(".heading", "someone else must approve it");
        assertThat(browser.texts(".heading button")).containsExactly("Cancel order", "Reject");

        signIn(ada.user("grace").roles("approver", "auditor"));
        browser.click("Approve");

        browser.expect("h1", "Approved");
        eventually(() -> assertThat(browser.texts(".command h3"))
                .containsExactly("Create order", "Edit order", "Submit order", "Approve order"));
        browser.expect(".command:last-child", "by grace", "ORDER_APPROVED", "dev.semel.order.approved");
    }

    @Test
    void aDoubleClickMakesOneOrderAndSubmitsItOnce() {
        signIn(ada);
        fillInOrder("Northwind", "0.12");

        browser.doubleClick("Create draft");
        browser.doubleClick("Submit");

        browser.expect("h1", "Submitted");
        assertThat(browser.texts("dialog")).isEmpty();
        assertThat(api().get("/api/audit").items())
                .map(entry -> entry.getString("eventType"))
                .containsExactly("ORDER_CREATED", "ORDER_SUBMITTED");
    }

    @Test
    void aCommandWhoseAnswerIsLostIsRetriedUnderItsKey() {
        String id = Orders.create(api());
        signIn(ada);
        visit("order?id=" + id);
        loseAnswers("POST", 1);

        browser.click("Submit");

        browser.expect("#toasts", "The order is submitted");
        browser.expect(".command:last-child", "Submit order", "Replayed", "2 requests, 1 effect");
    }

    @Test
    void aFormSentAgainAfterAnOutageMakesNoSecondOrderEvenIfItWasChanged() {
        signIn(ada);
        fillInOrder("Northwind", "0.12");
        loseAnswers("POST", Integer.MAX_VALUE);
        browser.click("Create draft");
        browser.expect("dialog [role=alert]", "No answer from the service");
        mendNetwork();

        browser.type("[name=supplier]", "Southwind", Keys.ENTER);
        browser.expect("dialog [role=alert]", "An earlier try was saved");
        browser.type("[name=supplier]", "Northwind", Keys.ENTER);

        browser.expect("h1", "Northwind");
        assertThat(api().get("/api/orders").items()).hasSize(1);
    }

    @Test
    void aRefusedFieldIsNamedAndFocusedAndCanBeCorrected() {
        signIn(ada);
        fillInOrder("Northwind", "-1");

        browser.click("Create draft");

        browser.expect("dialog [role=alert]", "Unit price in line 1 must not be negative");
        assertThat(browser.focused()).isEqualTo("Unit price");
        browser.type("[name=unitPrice]", "999999999999.999999", Keys.ENTER);
        browser.expect(".total", "199,999,999,999,999.9998 EUR");
    }

    @Test
    void anEditOfADraftThatChangedMeanwhileIsRefused() {
        String id = Orders.create(api());
        signIn(ada);
        visit("order?id=" + id);
        browser.click("Edit");
        api().newKey()
                .header("If-Match", "\"1\"")
                .put("/api/orders/" + id, Orders.DRAFT.replace("Northwind", "Eastwind"))
                .expect(200);

        browser.click("Save draft");

        browser.expect("dialog [role=alert]", "Someone else changed this");
        browser.press(Keys.ESCAPE);
        browser.expect("h1", "Eastwind");
    }

    @Test
    void cancellingAsksFirst() {
        String id = Orders.create(api());
        signIn(ada);
        visit("order?id=" + id);

        browser.click("Cancel order");
        browser.click("Go back");
        assertThat(api().get("/api/orders/" + id).text("status")).isEqualTo("DRAFT");

        browser.click("Cancel order");
        browser.click("Cancel order");
        browser.expect("h1", "Cancelled");
    }

    @Test
    void suppliersNamedWithHtmlOrAFormulaStayText() {
        String markup = "<img src=x onerror=alert(1)><b>Acme</b>";
        signIn(ada);
        for (String supplier : new String[] {markup, "=SUM(1+1)"}) {
            fillInOrder(supplier, "0.12");
            browser.click("Create draft");
            browser.expect("h1", supplier);
            assertThat(browser.texts("main img, main b")).isEmpty();
            browser.click("Orders");
        }

        eventually(() -> assertThat(browser.texts("td.lead")).containsExactly("=SUM(1+1)", markup));
        assertThat(browser.texts("main img, main b")).isEmpty();
    }

    @Test
    void theListIsPagedAndFilteredByStatus() {
        String oldest = Orders.create(api());
        api().newKey().post("/api/orders/" + oldest + "/submit").expect(200);
        IntStream.range(0, 26).forEach(i -> Orders.create(api()));
        signIn(ada);

        browser.click("Orders");
        eventually(() -> assertThat(browser.texts("tbody .badge")).hasSize(25).containsOnly("Draft"));
        browser.click("Next");
        eventually(() -> assertThat(browser.texts("tbody .badge")).containsExactly("Draft", "Submitted"));
        browser.click("Submitted");
        eventually(() -> assertThat(browser.texts("tbody .badge")).containsExactly("Submitted"));
        browser.click("Rejected");
        browser.expect("main", "No orders with this status");
    }

    @Test
    void anOrderCanBeCreatedSubmittedAndFoundByKeyboardAlone() {
        signIn(ada);

        tabTo("New order");
        browser.press(Keys.ENTER, "Northwind", Keys.TAB, Keys.TAB, "BOLT-M8", Keys.TAB, Keys.TAB, "0.12", Keys.ENTER);
        browser.expect("h1", "Northwind");
        tabTo("Submit");
        assertThat(browser.run("return getComputedStyle(document.activeElement).outlineStyle"))
                .isEqualTo("solid");
        browser.press(Keys.ENTER);
        browser.expect("h1", "Submitted");
        browser.press("/", api().get("/api/orders").items().get(0).getString("id"), Keys.ENTER);

        browser.expect("main", "2 commands with this id");
    }

    private void tabTo(String name) {
        for (int i = 0; i < 20 && !browser.focused().equals(name); i++) {
            browser.press(Keys.TAB);
        }
        assertThat(browser.focused()).isEqualTo(name);
    }

    private void fillInOrder(String supplier, String unitPrice) {
        browser.click("New order");
        browser.type("[name=supplier]", supplier);
        browser.type("[name=sku]", "BOLT-M8");
        browser.type("[name=quantity]", "200");
        browser.type("[name=unitPrice]", unitPrice);
    }
}
