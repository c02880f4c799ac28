package dev.semel.orders.usecase;

import dev.semel.Caller;
import dev.semel.Page;
import dev.semel.outbox.DestinationState;
import dev.semel.outbox.Outbox;
import dev.semel.outbox.OutboxEvent;
import dev.semel.outbox.OutboxMessage;
import dev.semel.outbox.OutboxQuery;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The outbox, confined to the caller's tenant whatever a filter says. The library runs its own transactions. */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class OutboxOperations {
    @Inject
    Outbox outbox;

    public Page<OutboxEvent> feed(Caller caller, @Nullable String cursor, int limit) {
        return outbox.feed(caller.tenant(), limit, cursor);
    }

    public Page<OutboxMessage> messages(Caller caller, OutboxQuery filter, @Nullable String cursor, int limit) {
        return outbox.messages(filter.withTenant(caller.tenant()), limit, cursor);
    }

    public List<DestinationState> destinations(Caller caller) {
        return outbox.destinations(caller.tenant());
    }

    public int redrive(Caller caller, UUID id, OutboxQuery filter) {
        return outbox.redrive(id, filter.withTenant(caller.tenant()), caller.name());
    }

    public long redriveAll(Caller caller, OutboxQuery filter) {
        return outbox.redriveAll(filter.withTenant(caller.tenant()), caller.name());
    }

    public int discard(Caller caller, UUID id, OutboxQuery filter) {
        return outbox.discard(id, filter.withTenant(caller.tenant()), caller.name());
    }
}
