package dev.semel.outbox.dispatch;

import static dev.semel.outbox.DeliveryStatus.DEAD;
import static dev.semel.outbox.DeliveryStatus.DELIVERED;
import static dev.semel.outbox.DeliveryStatus.DISCARDED;
import static dev.semel.outbox.DeliveryStatus.PENDING;
import static dev.semel.outbox.dispatch.Rig.ACME;
import static dev.semel.outbox.dispatch.Rig.OLGA;
import static dev.semel.outbox.dispatch.Rig.TENANT;
import static dev.semel.outbox.dispatch.Rig.await;
import static dev.semel.outbox.dispatch.Rig.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.semel.internal.Sql;
import dev.semel.outbox.Delivery;
import dev.semel.outbox.OutboxException;
import dev.semel.testreceiver.Receiver;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrderingTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final Receiver receiver = rig.receiver();

    @Test
    void aTransactionThatOpensFirstAndCommitsLastIsDeliveredAndARollbackIsNot() throws SQLException {
        Dispatch node = rig.node(Rig.webhook(receiver));
        Sql slow = rig.begin();
        Sql failing = rig.begin();
        UUID late = Rig.publish(slow, TENANT, "a", "order.changed");
        Rig.publish(failing, TENANT, "c", "order.changed");
        UUID prompt = rig.publish("b");

        rig.drain(node);
        assertThat(receiver.accepted()).containsExactly(prompt);

        slow.connection().commit();
        failing.connection().rollback();
        rig.drain(node);
        assertThat(receiver.accepted()).containsExactly(prompt, late);
        assertThat(rig.delivery(late)).isEqualTo(new Delivery("erp", DELIVERED, 1, null, null));
    }

    @Test
    void twoEqualPayloadsInOneTransactionBothArrive() throws SQLException {
        Sql both = rig.begin();
        UUID first = Rig.publish(both, TENANT, "a", "order.changed");
        UUID second = Rig.publish(both, TENANT, "a", "order.changed");
        both.connection().commit();

        rig.drain(rig.node(Rig.webhook(receiver)));

        assertThat(receiver.accepted()).containsExactly(first, second);
    }

    @Test
    void aMessageThatAlwaysFailsDiesAndHoldsBackOnlyItsAggregateUntilItIsRedriven() {
        UUID poison = rig.publish("a");
        UUID behind = rig.publish("a");
        UUID other = rig.publish("b");
        receiver.behaviour = (arrival, exchange) -> arrival.id().equals(poison) ? 500 : 204;
        start(rig.node(Rig.webhook(receiver)));

        await(() -> rig.message(poison).status() == DEAD);
        UUID later = rig.publish("a");
        UUID sameIdElsewhere = rig.publish("globex", "a", "order.changed");
        await(() -> receiver.accepted().contains(sameIdElsewhere));
        assertThat(receiver.accepted()).containsExactly(other, sameIdElsewhere);
        assertThat(rig.delivery(poison)).isEqualTo(new Delivery("erp", DEAD, 3, "HTTP 500", null));
        assertThat(rig.delivery(behind)).isEqualTo(new Delivery("erp", PENDING, 0, null, null));

        rig.outbox.redrive(poison, ACME, OLGA);
        await(() -> rig.delivery(poison).attempts() == 6);
        assertThat(rig.message(poison).status()).isEqualTo(DEAD);

        receiver.behaviour = (arrival, exchange) -> 204;
        rig.outbox.redrive(poison, ACME, OLGA);
        await(() -> rig.message(later).status() == DELIVERED);
        assertThat(receiver.accepted()).containsExactly(other, sameIdElsewhere, poison, behind, later);
    }

    @Test
    void discardingADeadMessageReleasesThoseBehindItInOrder() {
        UUID poison = rig.publish("a");
        UUID second = rig.publish("a");
        UUID third = rig.publish("a");
        receiver.behaviour = (arrival, exchange) -> arrival.id().equals(poison) ? 400 : 204;
        start(rig.node(Rig.webhook(receiver)));
        await(() -> rig.message(poison).status() == DEAD);

        rig.outbox.discard(poison, ACME, OLGA);

        await(() -> rig.message(third).status() == DELIVERED);
        assertThat(receiver.accepted()).containsExactly(second, third);
        assertThat(rig.message(poison).status()).isEqualTo(DISCARDED);
    }

    @Test
    void aSlowDeliveryHoldsUpNoOtherAggregateAndNeitherARedriveNorASecondNodeRepeatsIt() {
        CountDownLatch release = new CountDownLatch(1);
        UUID slow = rig.publish("a");
        receiver.behaviour = (arrival, exchange) -> {
            if (arrival.id().equals(slow)) {
                release.await();
            }
            return 204;
        };
        start(rig.node(Rig.webhook(receiver, "webhook.erp.timeout", "PT2M")));
        start(rig.node(Rig.webhook(receiver, "webhook.erp.timeout", "PT2M")));
        await(() -> !receiver.arrivals().isEmpty());

        UUID behind = rig.publish("a");
        UUID other = rig.publish("b");
        await(() -> rig.message(other).status() == DELIVERED);
        assertThatThrownBy(() -> rig.outbox.redrive(slow, ACME, OLGA)).isInstanceOf(OutboxException.class);
        assertThat(rig.outbox.redriveAll(ACME, OLGA)).isZero();

        release.countDown();
        await(() -> rig.message(behind).status() == DELIVERED);
        assertThat(receiver.accepted()).containsExactly(other, slow, behind);
        assertThat(rig.delivery(slow)).isEqualTo(new Delivery("erp", DELIVERED, 1, null, null));
    }

    @Test
    void aHangingDestinationSlowsNoOther() {
        Receiver hanging = rig.receiver();
        hanging.behaviour = (arrival, exchange) -> {
            new CountDownLatch(1).await();
            return 204;
        };
        rig.publishMany(40, 2);

        start(rig.node(Rig.webhook(
                receiver,
                "webhook.crm.url",
                hanging.url(),
                "webhook.crm.secret",
                hanging.secret,
                "webhook.crm.timeout",
                "PT2M")));

        await(() -> receiver.accepted().size() == 80 && hanging.arrivals().size() >= 16);
        assertThat(hanging.arrivals()).hasSize(16);
    }

    @Test
    void anOutageDoesNotTurnTheWholeBacklogIntoFailures() {
        receiver.behaviour = (arrival, exchange) -> 500;
        rig.publishMany(1000, 1);

        rig.node(Rig.webhook(receiver)).pass();

        assertThat(receiver.arrivals()).hasSizeLessThanOrEqualTo(Tally.OUTAGE + 16);
        assertThat(rig.outbox.destinations().get(0).backlog()).isEqualTo(1000);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void competingNodesDeliverEverythingOnceAndInOrderToAFlakyReceiver(long seed) {
        Random random = new Random(seed);
        receiver.behaviour = (arrival, exchange) -> random.nextInt(5) == 0 ? 500 : 204;
        String patient = String.join(",", Collections.nCopies(50, "PT0.005S"));
        for (int i = 0; i < 3; i++) {
            start(rig.node(Rig.webhook(receiver, "retry-delays", patient)));
        }

        rig.publishMany(30, 10);
        for (int i = 0; i < 100; i++) {
            rig.publish("many-" + (1 + i % 7));
        }

        await(() -> rig.outbox.destinations().get(0).backlog() == 0);
        assertThat(receiver.accepted()).hasSize(400).doesNotHaveDuplicates();
        receiver.assertInOrder(TENANT);
    }
}
