package dev.semel.outbox.dispatch;

import static dev.semel.outbox.DeliveryStatus.DEAD;
import static dev.semel.outbox.DeliveryStatus.DELIVERED;
import static dev.semel.outbox.DeliveryStatus.DISCARDED;
import static dev.semel.outbox.DeliveryStatus.PENDING;
import static dev.semel.outbox.dispatch.Rig.ACME;
import static dev.semel.outbox.dispatch.Rig.OLGA;
import static dev.semel.outbox.dispatch.Rig.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.semel.Page;
import dev.semel.outbox.OutboxException;
import dev.semel.outbox.OutboxException.Reason;
import dev.semel.outbox.OutboxMessage;
import dev.semel.outbox.OutboxQuery;
import dev.semel.testreceiver.Receiver;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OperatorTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final UUID delivered = rig.publish("good");
    private final UUID dead = rig.publish("bad-1");
    private final UUID held = rig.publish("bad-1");
    private final UUID alsoDead = rig.publish("acme", "bad-2", "order.cancelled");
    private final UUID foreignDead = rig.publish("globex", "bad-3", "order.changed");

    @BeforeEach
    void letTheBadOnesDie() {
        Receiver receiver = rig.receiver();
        receiver.behaviour = (arrival, exchange) -> arrival.member("subject").startsWith("bad") ? 500 : 204;
        Dispatch node = rig.node(Rig.webhook(receiver, "retry-delays", "PT0S"));
        await(() -> !node.pass() && rig.outbox.destinations().get(0).dead() == 3);
    }

    @Test
    void messagesAreListedNewestFirstByEachFilter() {
        UUID unreached = rig.publish("good");
        UUID command = UUID.randomUUID();
        rig.execute("update semel_outbox_message set command_id = '" + command + "' where id = '" + held + "'");
        rig.outbox.discard(alsoDead, ACME, OLGA);

        assertThat(list(ACME)).containsExactly(unreached, alsoDead, held, dead, delivered);
        assertThat(list(ACME.withStatus(PENDING))).containsExactly(unreached, held);
        assertThat(list(ACME.withStatus(DELIVERED))).containsExactly(delivered);
        assertThat(list(ACME.withStatus(DEAD))).containsExactly(dead);
        assertThat(list(ACME.withStatus(DISCARDED))).containsExactly(alsoDead);
        assertThat(list(ACME.withType("order.cancelled"))).containsExactly(alsoDead);
        assertThat(list(ACME.withAggregateId("bad-1"))).containsExactly(held, dead);
        assertThat(list(ACME.withAggregateId("bad-1").withCommandId(command))).containsExactly(held);
        assertThat(list(ACME.withAggregateId("bad-3"))).isEmpty();
        assertThat(list(ACME.withDestination("crm"))).isEmpty();
        assertThat(list(OutboxQuery.ALL_TENANTS.withStatus(DEAD))).containsExactly(foreignDead, dead);
    }

    @Test
    void redrivesAndDiscardsAreAuditedInTheMessagesTenant() {
        rig.outbox.redrive(dead, ACME, OLGA);
        rig.outbox.discard(foreignDead, OutboxQuery.ALL_TENANTS, OLGA);

        assertThat(audit(dead)).containsExactly("acme olga OUTBOX_REDRIVEN {deliveries.erp}");
        assertThat(audit(foreignDead)).containsExactly("globex olga OUTBOX_DISCARDED {deliveries.erp}");
    }

    @Test
    void onlyTheTenantsOwnDeadMessagesCanBeRedrivenOrDiscarded() {
        assertThat(refusal(() -> rig.outbox.redrive(foreignDead, ACME, OLGA))).isEqualTo(Reason.NOT_FOUND);
        assertThat(refusal(() -> rig.outbox.discard(foreignDead, ACME, OLGA))).isEqualTo(Reason.NOT_FOUND);
        assertThat(refusal(() -> rig.outbox.redrive(delivered, ACME, OLGA))).isEqualTo(Reason.WRONG_STATE);
        assertThat(refusal(() -> rig.outbox.discard(held, ACME, OLGA))).isEqualTo(Reason.WRONG_STATE);

        assertThat(rig.message(foreignDead).status()).isEqualTo(DEAD);
        assertThat(audit(foreignDead)).isEmpty();
    }

    @Test
    void aRedriveByFilterTakesExactlyTheDeadMessagesThatMatch() {
        assertThat(rig.outbox.redriveAll(ACME.withDestination("crm"), OLGA)).isZero();
        assertThat(rig.outbox.redriveAll(ACME.withType("order.cancelled"), OLGA))
                .isEqualTo(1);
        assertThat(rig.outbox.redriveAll(ACME, OLGA)).isEqualTo(1);

        assertThat(list(OutboxQuery.ALL_TENANTS.withStatus(DEAD))).containsExactly(foreignDead);
        assertThat(audit(alsoDead)).hasSize(1);
    }

    private List<UUID> list(OutboxQuery query) {
        List<UUID> ids = new ArrayList<>();
        String cursor = null;
        do {
            Page<OutboxMessage> page = rig.outbox.messages(query, 1, cursor);
            page.items().forEach(message -> ids.add(message.event().id()));
            cursor = page.next();
        } while (cursor != null);
        return ids;
    }

    private List<String> audit(UUID id) {
        return rig.database.call(sql -> sql.list("""
                select concat_ws(' ', tenant, actor, event_type, changed_fields)
                from semel_audit_entry where entity_id = ?
                """, row -> row.getString(1), id.toString()));
    }

    private static Reason refusal(Runnable action) {
        return catchThrowableOfType(OutboxException.class, action::run).reason();
    }
}
