package dev.semel.it.service.orders;

import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.it.harness.Answer;
import dev.semel.it.harness.Http;
import dev.semel.it.harness.Orders;
import dev.semel.it.harness.Service;
import dev.semel.it.harness.ServiceTest;
import dev.semel.it.harness.Token;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jboss.arquillian.container.test.api.RunAsClient;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Whoever has the wrong token, role or tenant gets nothing and changes nothing, not even by a replay. */
@ServiceTest
@RunAsClient
class AccessIT {
    private final Token token = Token.forNewTenant();
    private final Http ada = Service.http().as(token);
    private String order;

    @BeforeEach
    void createAnOrder() {
        order = ada.key("first").post("/api/orders", Orders.DRAFT).expect(201).header("Location");
    }

    @AfterEach
    void nothingElseHappened() {
        assertThat(Effects.of(token)).isEqualTo(Effects.ofCommands(1));
    }

    @Test
    void aRequestWithNoTokenIsChallengedEvenWhereThereIsNothing() {
        assertUnauthenticated(Service.http(), "Authorization: Bearer");
        assertUnauthenticated(Service.http().header("Authorization", "Basic YWRhOg=="), "Authorization: Bearer");
        Service.http().get("/api/nothing").expectProblem(401, "unauthenticated");
    }

    @Test
    void aTokenThatIsNotValidIsRefusedWithItsFault() {
        assertUnauthenticated(ada.as(token.expiresIn(Duration.ofSeconds(-1))), "expired");
        assertUnauthenticated(ada.as(token.signedWith(Token.newKey())), "trusted key");
        assertUnauthenticated(ada.bearer(token.unsignedJwt()), "not a signed JWT");
        assertUnauthenticated(ada.bearer("a.b.c"), "not a signed JWT");
        assertUnauthenticated(ada.as(token.claim("iss", "elsewhere")), "issuer");
        assertUnauthenticated(ada.as(token.claim("aud", "other")), "audience");
        assertUnauthenticated(ada.as(token.claim("exp", null)), "no expiry");
        assertUnauthenticated(ada.as(token.claim("sub", null)), "no sub");
        assertUnauthenticated(ada.as(token.claim("tenant", null)), "no tenant");
        assertUnauthenticated(ada.as(token.claim("tenant", "a\0b")), "control characters");
    }

    @Test
    void eachCommandNeedsItsRole() {
        Http noBuyer = ada.as(token.roles("approver", "auditor", "operator")).key("first");
        Http noApprover = ada.as(token.roles("buyer", "auditor", "operator")).newKey();

        assertThat(List.of(
                        noBuyer.post("/api/orders", Orders.DRAFT),
                        noBuyer.header("If-Match", "*").put(order, Orders.DRAFT),
                        noBuyer.post(order + "/submit"),
                        noBuyer.post(order + "/cancel"),
                        noApprover.post(order + "/approve"),
                        noApprover.post(order + "/reject")))
                .allSatisfy(answer -> answer.expectProblem(403, "forbidden"));
    }

    @Test
    void anyKnownRoleMayReadAndNoOther() {
        for (String role : List.of("buyer", "approver", "auditor", "operator")) {
            ada.as(token.roles(role)).get(order).expect(200);
        }
        assertThat(everyRequest(ada.as(token.roles("guest"))))
                .allSatisfy(answer -> answer.expectProblem(403, "forbidden"));
    }

    @Test
    void anotherTenantsOrderDoesNotExist() {
        Http stranger = ada.as(Token.forNewTenant()).key("first");
        String nothing = stranger.get("/api/orders/" + UUID.randomUUID()).body();

        assertThat(onTheOrder(stranger))
                .allSatisfy(answer -> assertThat(answer.expect(404).body()).isEqualTo(nothing));
        assertThat(stranger.get("/api/orders").items()).isEmpty();
        assertThat(stranger.post("/api/orders", Orders.DRAFT).expect(201).header("Location"))
                .isNotEqualTo(order);
    }

    private void assertUnauthenticated(Http caller, String cause) {
        assertThat(everyRequest(caller)).allSatisfy(answer -> {
            assertThat(answer.expectProblem(401, "unauthenticated").text("detail"))
                    .contains(cause);
            assertThat(answer.header("WWW-Authenticate")).startsWith("Bearer");
        });
    }

    private List<Answer> everyRequest(Http caller) {
        List<Answer> answers = onTheOrder(caller.newKey());
        answers.add(caller.get("/api/orders"));
        answers.add(caller.key("first").post("/api/orders", Orders.DRAFT));
        return answers;
    }

    private List<Answer> onTheOrder(Http caller) {
        List<Answer> answers = new ArrayList<>();
        answers.add(caller.get(order));
        answers.add(caller.header("If-Match", "*").put(order, Orders.DRAFT));
        for (String verb : List.of("submit", "approve", "reject", "cancel")) {
            answers.add(caller.post(order + "/" + verb));
        }
        return answers;
    }
}
