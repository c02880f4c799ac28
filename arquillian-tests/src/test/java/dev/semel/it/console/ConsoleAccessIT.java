package dev.semel.it.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.it.harness.Answer;
import dev.semel.it.harness.Orders;
import dev.semel.it.harness.Service;
import dev.semel.it.harness.ServiceTest;
import dev.semel.it.harness.Token;
import java.time.Duration;
import java.util.List;
import org.jboss.arquillian.container.test.api.RunAsClient;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

@ServiceTest
@RunAsClient
class ConsoleAccessIT extends ConsoleCase {

    @Test
    void everyFileComesWithAPolicyThatAllowsOnlyTheConsolesOwnResources() {
        for (String path : List.of("/", "/index.html", "/console/main.js", "/console/logo.svg")) {
            Answer file = Service.http().get(path).expect(200);

            assertThat(file.header("Content-Security-Policy"))
                    .contains("default-src 'none'", "frame-ancestors 'none'", "trusted-types 'none'")
                    .doesNotContain("unsafe", "*", ":");
            assertThat(file.header("X-Content-Type-Options")).isEqualTo("nosniff");
        }
    }

    @Test
    void theServiceNamesTheCallerAndTheRolesThatItKnows() {
        Answer me = Service.http().as(ada.roles("operator", "chef", "buyer")).get("/api/me");

        assertThat(me.text("name")).isEqualTo("ada");
        assertThat(me.text("tenant")).isEqualTo(ada.tenant());
        assertThat(me.json().get("roles")).hasToString("[\"buyer\",\"operator\"]");
    }

    @Test
    void aTokenInTheAddressSignsInForTheTabAndEntersNoUrl() {
        signIn(ada);
        signIn(ada.user("grace"));
        browser.click("Audit trail");
        browser.click("Export CSV");
        browser.downloaded("audit.csv");

        assertThat(browser.history()).isNotEmpty().noneMatch(address -> address.contains("eyJ"));
        assertThat(browser.run("return performance.getEntriesByType('resource').map(r => r.name).join()"))
                .asString()
                .contains("/api/audit/export")
                .doesNotContain("eyJ");
        browser.reload();
        browser.expect("#user", "grace");
    }

    @Test
    void aPastedTokenSignsInAndSigningOutForgetsEveryUser() {
        visit("orders");
        browser.type("[name=token]", "pässword", Keys.ENTER);
        browser.expect("[role=alert]", "The token was not accepted", "three groups");
        browser.type("[name=token]", "Bearer " + ada.jwt(), Keys.ENTER);
        browser.expect("h1", "Orders");

        signIn(ada.user("grace"));
        browser.click("grace");
        browser.click("ada of " + ada.tenant());
        browser.click("ada");
        browser.click("Sign out");

        browser.expect("h1", "Sign in");
        assertThat(browser.run("return sessionStorage.length + localStorage.length"))
                .isEqualTo(0L);
    }

    @Test
    void anExpiredTokenOrOneWithoutRolesLeadsToSignInWithTheReason() {
        browser.open(
                Service.address(),
                "token=" + ada.expiresIn(Duration.ofHours(-1)).jwt());
        browser.expect("main", "Sign in", "xpired");

        browser.open(Service.address(), "token=" + ada.roles().jwt());
        browser.expect("main", "Sign in", "This needs the role buyer or");
    }

    @Test
    void aTokenThatIsRefusedInTheMiddleOfWorkLeadsToSignInAndBackToThePage() {
        signIn(ada);
        browser.click("Orders");

        replaceAnswers("GET", 401);

        browser.expect("main", "The token was refused");
        mendNetwork();
        browser.type("[name=token]", ada.jwt(), Keys.ENTER);
        browser.expect("h1", "Orders");
    }

    @Test
    void eachRoleSeesOnlyWhatItMayUse() {
        String id = Orders.create(api());
        signIn(ada.user("otto").roles("operator"));
        assertThat(browser.texts(".top nav a")).containsExactly("Overview", "Orders", "Outbox");
        assertThat(browser.texts(".heading button")).isEmpty();

        visit("order?id=" + id);
        browser.expect("main", "Northwind", "Nothing to show");
        assertThat(browser.texts(".heading button")).isEmpty();
        visit("audit");
        browser.expect("[role=alert]", "Not allowed", "This needs the role auditor");

        signIn(ada.user("bea").roles("buyer"));
        assertThat(browser.texts(".top nav a")).containsExactly("Overview", "Orders");
    }

    @Test
    void anotherTenantsOrderIsNotFound() {
        String id = Orders.create(Service.http().as(Token.forNewTenant()));
        signIn(ada);

        visit("order?id=" + id);

        browser.expect("[role=alert]", "Not found");
    }

    @Test
    void anOutageIsShownWithoutHidingWhatWasLoadedAndThePageRecoversByItself() {
        Orders.create(api());
        signIn(ada);
        browser.expect("main", "Northwind");

        replaceAnswers("GET", 503);

        browser.expect("main", "The service is unavailable", "may be out of date", "Northwind");
        browser.click("Orders");
        browser.expect("[role=alert]", "The service is unavailable", "Try again");
        mendNetwork();
        browser.expect("tbody", "Northwind");
    }
}
