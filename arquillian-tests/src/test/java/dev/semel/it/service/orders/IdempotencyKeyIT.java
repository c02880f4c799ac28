package dev.semel.it.service.orders;

import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.it.harness.Answer;
import dev.semel.it.harness.Http;
import dev.semel.it.harness.Orders;
import dev.semel.it.harness.Service;
import dev.semel.it.harness.ServiceTest;
import dev.semel.it.harness.Token;
import dev.semel.it.service.listeners.Script;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What an {@code Idempotency-Key} does. It runs inside the server, where a {@link Script} can stop a command. */
@ServiceTest
class IdempotencyKeyIT {
    private static final String REPLAYED = "Idempotent-Replayed";

    private final Script script = new Script();
    private Token token;
    private Http ada;
    private Http keyed;

    @BeforeEach
    void signIn() {
        token = Token.forNewTenant();
        ada = Service.http().as(token);
        keyed = ada.key(script.key());
    }

    @Test
    void aKeyThatIsMissingEmptyTooLongOrSentTwiceIsRefused() {
        for (Http caller : List.of(
                ada, ada.key(""), ada.key("\"\""), ada.key("k".repeat(256)), ada.header("Idempotency-Key", "a", "a"))) {
            create(caller).expectProblem(400, "invalid-idempotency-key");
        }
        assertThat(Effects.of(token)).isEqualTo(Effects.ofCommands(0));
        create(ada.key("k".repeat(255))).expect(201);
    }

    @Test
    void aReplayIsTheFirstAnswerEvenOnceTheOrderHasMovedOn() {
        Answer first = create(keyed).expect(201);
        ada.newKey().post(first.header("Location") + "/cancel").expect(200);

        Answer replay = create(ada.key('"' + script.key() + '"')).expect(201);

        assertThat(replay.body()).isEqualTo(first.body());
        for (String header : List.of("Location", "ETag", "Content-Type")) {
            assertThat(replay.header(header)).isNotNull().isEqualTo(first.header(header));
        }
        assertThat(first.header(REPLAYED)).isNull();
        assertThat(replay.header(REPLAYED)).isEqualTo("true");
        assertThat(replay.header("Set-Cookie")).isNull();
        assertThat(Effects.of(token)).isEqualTo(Effects.ofCommands(2));
    }

    @Test
    void aRetriedEditIsReplayedThoughItsETagIsStaleByThen() {
        String order = "/api/orders/" + Orders.create(ada);
        Http edit = keyed.header("If-Match", "\"1\"");

        String first = edit.put(order, Orders.DRAFT).expect(200).body();

        assertThat(edit.put(order, Orders.DRAFT).expect(200).body()).isEqualTo(first);
    }

    @Test
    void aKeyBelongsToOneCallerAndOneOperationAndIsCaseSensitive() {
        String order = create(ada.key("key")).expect(201).header("Location");

        assertThat(List.of(
                        create(ada.key("KEY")).expect(201),
                        create(ada.as(token.user("bob")).key("key")).expect(201),
                        ada.key("key").post(order + "/submit").expect(200)))
                .allSatisfy(answer -> assertThat(answer.header(REPLAYED)).isNull());
        assertThat(Effects.of(token)).isEqualTo(Effects.ofCommands(4));
    }

    @Test
    void anotherPathQueryOrBodyUnderTheSameKeyIsAConflictThatChangesNothing() {
        String order = create(keyed).header("Location");
        String other = "/api/orders/" + Orders.create(ada);
        keyed.post(order + "/submit").expect(200);

        assertThat(List.of(
                        keyed.post(other + "/submit"),
                        keyed.post(order + "/submit?again"),
                        keyed.post("/api/orders", Orders.DRAFT.replace("200", "201"))))
                .allSatisfy(answer -> assertThat(
                                answer.expectProblem(409, "key-reused").header("Retry-After"))
                        .isNull());
        assertThat(Effects.of(token)).isEqualTo(Effects.ofCommands(3));
    }

    @Test
    void theSameJsonSpeltDifferentlyIsTheSameRequest() {
        String a = "{\"sku\":\"A\",\"quantity\":1,\"unitPrice\":100000000000.000001}";
        String b = "{\"sku\":\"B\",\"quantity\":1.0,\"unitPrice\":1}";
        String draft = "{\"supplier\":\"S\",\"currency\":\"EUR\",\"lines\":[%s,%s]}";
        String respelt = "{ \"lines\": [%s,\r\n%s], \"currency\": \"EUR\", \"supplier\": \"\\u0053\" }";
        keyed.post("/api/orders", draft.formatted(a, b)).expect(201);

        assertThat(keyed.post("/api/orders", respelt.formatted(a, b.replace("1.0", "1.00")))
                        .header(REPLAYED))
                .isEqualTo("true");
        keyed.post("/api/orders", draft.formatted(b, a)).expectProblem(409, "key-reused");
        keyed.post("/api/orders", draft.formatted(a.replace("01}", "02}"), b)).expectProblem(409, "key-reused");
    }

    @Test
    void thirtyTwoConcurrentDuplicatesHaveOneEffect() {
        String submit = "/api/orders/" + Orders.create(ada) + "/submit";

        List<Answer> answers = Race.of(Collections.nCopies(32, () -> keyed.post(submit)));

        String body = keyed.post(submit).expect(200).body();
        for (Answer answer : answers) {
            if (answer.status() == 200) {
                assertThat(answer.body()).isEqualTo(body);
            } else {
                answer.expectProblem(409, "key-in-flight");
            }
        }
        assertThat(answers)
                .filteredOn(answer -> answer.status() == 200 && answer.header(REPLAYED) == null)
                .hasSize(1);
        assertThat(Effects.of(token)).isEqualTo(Effects.ofCommands(2));
    }

    @Test
    void aDuplicateOfARequestThatOutlastsTheWaitIsToldToRetry() {
        AtomicReference<Answer> duplicate = new AtomicReference<>();
        script.at("observer", () -> duplicate.set(create(keyed)));

        Answer first = create(keyed).expect(201);

        assertThat(duplicate.get().expectProblem(409, "key-in-flight").header("Retry-After"))
                .isEqualTo("1");
        assertThat(create(keyed).body()).isEqualTo(first.body());
        assertThat(script.callbacksOf("first"))
                .containsExactly("onAcquired", "onInFlight", "onCompleted", "onDuplicate");
    }

    @Test
    void aRefusalIsNotStoredSoTheRetryIsJudgedAfresh() {
        String order = "/api/orders/" + Orders.create(ada);
        Http bob = keyed.as(token.user("bob"));
        bob.post(order + "/approve").expectProblem(409, "wrong-state");
        keyed.post("/api/orders", Orders.DRAFT.replace("200", "0")).expect(400);
        ada.newKey().post(order + "/submit").expect(200);

        assertThat(bob.post(order + "/approve").expect(200).header(REPLAYED)).isNull();
        assertThat(create(keyed).expect(201).header(REPLAYED)).isNull();
    }

    @Test
    void aFailureAfterTheEventWasRaisedLeavesNothingAndTheRetryRuns() {
        String order = "/api/orders/" + Orders.create(ada);
        script.at("observer", () -> {
            throw new IllegalStateException("the secret cause");
        });

        Answer failed = keyed.post(order + "/submit").expectProblem(500, "internal-error");

        assertThat(failed.body()).doesNotContain("secret");
        assertThat(ada.get(order).text("status")).isEqualTo("DRAFT");
        assertThat(Effects.of(token)).isEqualTo(Effects.ofCommands(1));
        script.at("observer", () -> {});
        assertThat(keyed.post(order + "/submit").expect(200).header(REPLAYED)).isNull();
        assertThat(Effects.of(token)).isEqualTo(Effects.ofCommands(2));
    }

    @Test
    void anExpiredKeyIsTakenOverByOneOfThoseWhoRaceForIt() {
        String first = create(keyed).text("id");
        Service.sql().rows("update semel_idempotency_record set expires_at = now() where tenant = ?", token.tenant());
        String other = Orders.DRAFT.replace("Northwind", "Contoso");

        List<Answer> answers = Race.of(Collections.nCopies(4, () -> keyed.post("/api/orders", other)));

        String second = keyed.post("/api/orders", other).expect(201).text("id");
        assertThat(second).isNotEqualTo(first);
        assertThat(answers).allSatisfy(answer -> assertThat(answer.status()).isIn(201, 409));
        assertThat(answers).anySatisfy(answer -> assertThat(answer.body()).contains(second));
        assertThat(Effects.of(token)).isEqualTo(new Effects(2, 1, 2, 2));
    }

    @Test
    void aTakeoverThatFailsLeavesTheKeyFree() {
        create(keyed).expect(201);
        Service.sql().rows("update semel_idempotency_record set expires_at = now() where tenant = ?", token.tenant());

        keyed.post("/api/orders", Orders.DRAFT.replace("200", "0")).expectProblem(400, "invalid-input");

        assertThat(create(keyed).expect(201).header(REPLAYED)).isNull();
    }

    private static Answer create(Http caller) {
        return caller.post("/api/orders", Orders.DRAFT);
    }
}
