package dev.semel.orders.domain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.semel.Caller;
import dev.semel.events.DomainEvent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** The aggregate needs no container. */
class PurchaseOrderTest {
    private static final Caller ADA = new Caller("acme", "ada");
    private static final Draft DRAFT = draft(List.of(new Draft.Line(" BOLT ", 200, new BigDecimal("0.120"))));

    private record Verb(String event, Set<OrderStatus> from, OrderStatus to, Consumer<PurchaseOrder> call) {}

    private static final Set<OrderStatus> A_DRAFT = Set.of(OrderStatus.DRAFT);
    private static final Set<OrderStatus> SUBMITTED = Set.of(OrderStatus.SUBMITTED);
    private static final Set<OrderStatus> OPEN = Set.of(OrderStatus.DRAFT, OrderStatus.SUBMITTED);
    private static final List<Verb> VERBS = List.of(
            new Verb("edited", A_DRAFT, OrderStatus.DRAFT, order -> order.edit(DRAFT, "ada")),
            new Verb("submitted", A_DRAFT, OrderStatus.SUBMITTED, order -> order.submit("ada")),
            new Verb("approved", SUBMITTED, OrderStatus.APPROVED, order -> order.approve("bob")),
            new Verb("rejected", SUBMITTED, OrderStatus.REJECTED, order -> order.reject("bob")),
            new Verb("cancelled", OPEN, OrderStatus.CANCELLED, order -> order.cancel("ada")));

    @Test
    void aVerbEitherRaisesOneEventOrIsRefusedAndChangesNothing() {
        Random random = new Random(1);
        for (int run = 0; run < 200; run++) {
            PurchaseOrder order = new PurchaseOrder(DRAFT, ADA);
            OrderStatus status = OrderStatus.DRAFT;
            List<String> events = new ArrayList<>(List.of("dev.semel.order.created"));
            for (int step = 0; step < 6; step++) {
                Verb verb = VERBS.get(random.nextInt(VERBS.size()));
                if (verb.from.contains(status)) {
                    verb.call.accept(order);
                    status = verb.to;
                    events.add("dev.semel.order." + verb.event);
                } else {
                    assertThat(refusalOf(() -> verb.call.accept(order))).isEqualTo(OrderException.Reason.WRONG_STATE);
                }
                assertThat(order.status()).isEqualTo(status);
                assertThat(order.pendingEvents()).extracting(DomainEvent::type).isEqualTo(events);
            }
        }
    }

    @Test
    void theSubmitterMayRejectButNotApprove() {
        PurchaseOrder order = new PurchaseOrder(DRAFT, ADA);
        order.submit("bob");

        assertThat(refusalOf(() -> order.approve("bob"))).isEqualTo(OrderException.Reason.OWN_SUBMISSION);
        order.reject("bob");
        assertThat(order.status()).isEqualTo(OrderStatus.REJECTED);
    }

    @Test
    void linesAreKeptInOneSpelling() {
        assertThat(new PurchaseOrder(DRAFT, ADA).linesJson())
                .isEqualTo("[{\"sku\":\"BOLT\",\"quantity\":200,\"unitPrice\":\"0.12\"}]");
    }

    @Test
    void theTotalIsTheExactSumInMillionths() {
        Random random = new Random(2);
        for (int run = 0; run < 200; run++) {
            List<Draft.Line> lines = new ArrayList<>();
            BigInteger millionths = BigInteger.ZERO;
            for (int i = random.nextInt(50); i >= 0; i--) {
                long quantity = random.nextLong(1, 1_000_000_001);
                long price = random.nextLong(1_000_000_000_000_000_000L);
                lines.add(new Draft.Line("A", quantity, BigDecimal.valueOf(price, 6)));
                millionths = millionths.add(BigInteger.valueOf(quantity).multiply(BigInteger.valueOf(price)));
            }

            assertThat(new PurchaseOrder(draft(lines), ADA).total())
                    .isEqualByComparingTo(new BigDecimal(millionths, 6));
        }
    }

    private static OrderException.Reason refusalOf(Runnable verb) {
        return catchThrowableOfType(OrderException.class, verb::run).reason();
    }

    private static Draft draft(List<Draft.Line> lines) {
        return new Draft("Northwind", Currency.getInstance("EUR"), lines);
    }
}
