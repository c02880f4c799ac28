package dev.semel.outbox;

/**
 * A CDI bean that receives committed events in the background, one at a time and in order per aggregate. It runs in a
 * JTA transaction that also marks the delivery, so what it writes through the application's data source takes effect
 * once. Anything else that it does may be repeated.
 */
public interface EventHandler {

    /**
     * The destination's name: lower-case letters, digits and hyphens. The database keeps the handler's progress under
     * it, so a new name starts afresh.
     */
    String name();

    /** Throwing anything, or marking the transaction for rollback, undoes the work and schedules a retry. */
    void handle(OutboxEvent event) throws Exception;

    default Subscription subscription() {
        return Subscription.ALL;
    }

    /**
     * How many waiting events may share one transaction, and so one persistence context. When one of them fails, all
     * are rolled back and handled again at once, in shorter runs. Answer 1 to give each its own transaction.
     */
    default int eventsPerTransaction() {
        return 500;
    }
}
