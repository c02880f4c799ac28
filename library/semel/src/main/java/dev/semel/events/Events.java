package dev.semel.events;

import dev.semel.Identifier;
import dev.semel.internal.Change;
import dev.semel.internal.Container;
import dev.semel.internal.Journal;
import dev.semel.internal.RaisedEvent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;

/** Publishes events that no {@link AggregateRoot} raised. Inject it into a use case. */
@ApplicationScoped
public class Events {
    @Inject
    Container container;

    /**
     * Writes the event's audit entry and outbox message in the caller's transaction, which must exist, for the caller's
     * tenant, and tells observers. The event is delivered in order with others that have the same aggregate type and id,
     * but has no number.
     */
    public void publish(String aggregateType, Object aggregateId, DomainEvent event) {
        Identifier.check("An aggregate's type", aggregateType);
        Identifier.check("An aggregate's id", aggregateId.toString());
        Journal journal = container.transactions().journal();
        journal.publish(
                new RaisedEvent(event, 0), new Change(null, aggregateType, aggregateId.toString(), List.of(), null));
        journal.announce();
    }
}
