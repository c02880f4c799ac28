package dev.semel.benchmarks.modulith.semel;

import dev.semel.Caller;
import dev.semel.Origin;
import dev.semel.audit.AuditTrail;
import dev.semel.benchmarks.modulith.probe.Probe;
import dev.semel.events.DomainEvent;
import dev.semel.events.Events;
import dev.semel.outbox.EventHandler;
import dev.semel.outbox.Outbox;
import dev.semel.outbox.OutboxEvent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.UserTransaction;
import java.util.UUID;

/** Publishes through the library's API, audit entries included, and handles what it published. */
@ApplicationScoped
public class Sink implements EventHandler, Probe.Application {
    private static final Origin ORIGIN = Origin.of(new Caller("acme", "ada"));

    @Inject
    Events events;

    @Inject
    Outbox outbox;

    @Inject
    AuditTrail trail;

    @Inject
    UserTransaction transaction;

    private final Probe probe = new Probe(this);
    private volatile int eventsPerTransaction = EventHandler.super.eventsPerTransaction();

    /** The same fields as the Spring side's event. */
    public record OrderEdited(UUID orderId, int number, String actor) implements DomainEvent {
        @Override
        public String type() {
            return "dev.semel.order.edited";
        }
    }

    public Probe probe() {
        return probe;
    }

    @Override
    public String name() {
        return "sink";
    }

    @Override
    public void handle(OutboxEvent event) {
        probe.handled(Integer.parseInt(event.aggregateId()));
    }

    @Override
    public int eventsPerTransaction() {
        return eventsPerTransaction;
    }

    @Override
    public void publish(int first, int count) throws Exception {
        try (Origin.Binding ignored = ORIGIN.bind()) {
            transaction.begin();
            for (int number = first; number < first + count; number++) {
                events.publish("PurchaseOrder", number, new OrderEdited(UUID.randomUUID(), number, "ada"));
            }
            transaction.commit();
        }
    }

    @Override
    public void tune(int value) {
        eventsPerTransaction = value;
    }

    @Override
    public boolean isSettled() {
        return outbox.destinations().stream().allMatch(destination -> destination.backlog() == 0);
    }

    @Override
    public boolean isIdle() {
        trail.seal();
        return trail.sealingLag().isZero();
    }
}
