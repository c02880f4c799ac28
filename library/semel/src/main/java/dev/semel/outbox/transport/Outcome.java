package dev.semel.outbox.transport;

import java.time.Duration;

/** How one attempt ended. */
public sealed interface Outcome {
    Outcome DELIVERED = new Delivered();

    /** The receiver has the event. */
    record Delivered() implements Outcome {}

    /**
     * The receiver may not have the event.
     *
     * @param error for the operators of the event's tenant, so it holds no secret
     * @param retryAfter the least wait that the receiver asked for, or zero
     * @param overloaded whether that wait applies to all events, not only this one
     */
    record Failed(String error, Duration retryAfter, boolean overloaded) implements Outcome {}

    static Failed failed(String error) {
        return new Failed(error, Duration.ZERO, false);
    }
}
