package dev.semel.outbox.dispatch;

import static dev.semel.outbox.DeliveryStatus.DEAD;
import static dev.semel.outbox.DeliveryStatus.PENDING;
import static dev.semel.outbox.dispatch.Rig.ACME;
import static dev.semel.outbox.dispatch.Rig.OLGA;
import static dev.semel.outbox.dispatch.Rig.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.semel.outbox.DestinationState;
import dev.semel.outbox.OutboxQuery;
import dev.semel.testreceiver.Receiver;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What destinations receive as they come, change and go, and what retention makes of that. */
class DestinationsTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final Receiver receiver = rig.receiver();
    private final Retention eager = new Retention(rig.database, Duration.ZERO, false);

    @Test
    void withNoDestinationNothingIsRemovedAndTheFirstOneGetsEverything() {
        UUID id = rig.publish("a");
        rig.database.call(Sequencer::pass);

        assertThat(eager.pass()).isFalse();
        assertThat(rig.message(id).status()).isEqualTo(PENDING);

        rig.drain(rig.node(Rig.webhook(receiver)));
        assertThat(receiver.accepted()).containsExactly(id);
    }

    @Test
    void aDestinationThatStartsAtTheLatestSkipsHistoryOnlyTheFirstTime() {
        UUID history = rig.publish("a");
        rig.node(Rig.webhook(receiver, "webhook.erp.start", "latest"));
        UUID whileDown = rig.publish("a");

        rig.drain(rig.node(Rig.webhook(receiver, "webhook.erp.start", "latest")));

        assertThat(receiver.accepted()).containsExactly(whileDown);
        assertThat(rig.message(history).deliveries()).isEmpty();
    }

    @Test
    void filtersChooseByTypeAndTenantAndChangingThemDoesNotRewriteHistory() {
        UUID exact = rig.publish("acme", "a", "invoice_paid");
        UUID prefixed = rig.publish("acme", "a", "order.created");
        UUID lookalike = rig.publish("acme", "a", "invoice.paid");
        rig.publish("globex", "b", "order.created");
        Dispatch narrow = rig.node(
                Rig.webhook(receiver, "webhook.erp.types", "order.*, invoice_paid", "webhook.erp.tenants", "acme"));
        assertThat(rig.outbox.destinations().get(0).backlog()).isEqualTo(2);
        assertThat(rig.outbox.destinations("globex")).isEmpty();
        rig.drain(narrow);

        UUID afterwards = rig.publish("globex", "b", "invoice.paid");
        rig.drain(rig.node(Rig.webhook(receiver)));

        assertThat(receiver.accepted()).containsExactly(exact, prefixed, afterwards);
        assertThat(rig.message(lookalike).deliveries()).isEmpty();
        assertThat(rig.message(afterwards).deliveries()).hasSize(1);
    }

    @Test
    void aPausedDestinationGetsNothingAndShowsItsBacklogPerTenant() {
        Dispatch node = rig.node(Rig.webhook(receiver));
        rig.outbox.pause("erp");
        rig.publish("a");
        rig.publish("a");
        rig.execute("update semel_outbox_message set occurred_at = now() - interval '1 hour' where number = 1");
        rig.publish("globex", "b", "order.changed");

        assertThat(node.pass()).isFalse();
        DestinationState all = rig.outbox.destinations().get(0);
        DestinationState globex = rig.outbox.destinations("globex").get(0);
        assertThat(all.paused()).isTrue();
        assertThat(all.backlog()).isEqualTo(3);
        assertThat(all.oldestAge()).isBetween(Duration.ofHours(1), Duration.ofHours(2));
        assertThat(globex.backlog()).isEqualTo(1);
        assertThat(globex.oldestAge()).isLessThan(Duration.ofHours(1));

        rig.outbox.resume("erp");
        rig.drain(node);
        assertThat(receiver.accepted()).hasSize(3);
        assertThat(rig.outbox.destinations())
                .containsExactly(new DestinationState("erp", false, true, 0, Duration.ZERO, 0));
    }

    @Test
    void retentionLeavesWhatIsYoungOrUndeliveredAndAnOldMessageStillArrives() {
        Dispatch node = rig.node(Rig.webhook(receiver));
        rig.publish("a");
        rig.drain(node);
        UUID undelivered = rig.publish("b");
        rig.database.call(Sequencer::pass);

        assertThat(new Retention(rig.database, Duration.ofDays(30), false).pass())
                .isFalse();
        assertThat(eager.pass()).isTrue();
        assertThat(kept()).containsExactly(undelivered);

        rig.drain(node);
        assertThat(receiver.accepted()).endsWith(undelivered);
    }

    @Test
    void retentionWaitsForADeadMessageUntilItIsDiscarded() {
        receiver.behaviour = (arrival, exchange) -> 500;
        Dispatch node = rig.node(Rig.webhook(receiver));
        UUID dead = rig.publish("a");
        await(() -> !node.pass() && rig.message(dead).status() == DEAD);

        assertThat(eager.pass()).isFalse();

        rig.outbox.discard(dead, ACME, OLGA);
        assertThat(eager.pass()).isTrue();
        assertThat(kept()).isEmpty();
        assertThat(rig.count("select count(*) from semel_outbox_delivery")).isZero();
    }

    @Test
    void aRemovedDestinationKeepsItsMessagesUntilItIsForgotten() {
        rig.node(Rig.webhook(receiver, "webhook.crm.url", receiver.url(), "webhook.crm.secret", receiver.secret));
        assertThatThrownBy(() -> rig.outbox.forget("crm")).hasMessageContaining("remove it there first");
        rig.execute("update semel_outbox_destination set seen_at = now() - interval '1 hour'");
        Dispatch without = rig.node(Rig.webhook(receiver));
        UUID id = rig.publish("a");
        rig.drain(without);

        assertThat(eager.pass()).isFalse();
        assertThat(rig.message(id).status()).isEqualTo(PENDING);
        assertThat(rig.outbox.destinations())
                .extracting(DestinationState::configured)
                .containsExactly(false, true);

        rig.outbox.forget("crm");
        assertThat(eager.pass()).isTrue();
        assertThatThrownBy(() -> rig.outbox.pause("crm")).hasMessage("There is no destination named crm");
    }

    private List<UUID> kept() {
        return rig.outbox
                .messages(OutboxQuery.ALL_TENANTS, 10, null)
                .map(message -> message.event().id())
                .items();
    }
}
