package dev.semel.outbox.dispatch;

/** Works through the claims of one destination, on that destination's one thread. */
interface Courier extends AutoCloseable {

    /**
     * How a round went.
     *
     * @param parcels how many of the claim's parcels it accounted for
     * @param moreDue whether it released deliveries that had been waiting
     */
    record Round(int parcels, boolean moreDue) {}

    /** Finishes what earlier rounds left, and says whether another could start an attempt. */
    default boolean prepare() {
        return true;
    }

    /** Attempts parcels for a short time, writes down what happened and gives the claim up. */
    Round deliver(Claim claim) throws InterruptedException;

    @Override
    default void close() {}
}
