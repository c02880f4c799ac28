package dev.semel.idempotency;

import java.time.Duration;
import java.time.Instant;

/**
 * Observes commands. Callbacks run on the calling thread, outside the command's transaction. Each lease gets
 * {@link #onAcquired} and then exactly one of {@link #onCompleted} and {@link #onFailed}.
 *
 * <p>An exception from a callback is logged and changes nothing, and a crash skips callbacks, so nothing that must
 * happen may depend on one. In a container every CDI bean of this type is called, lowest {@code @Priority} first.
 */
public interface IdempotencyLifecycleListener {

    /** The action is about to run. The lease id is also the command id in the audit trail and the outbox. */
    default void onAcquired(IdempotencyContext ctx, String leaseId) {}

    /** The store has confirmed the result; inside a transaction, that has committed. */
    default void onCompleted(IdempotencyContext ctx, String leaseId, Payload payload) {}

    /** The execution ended without a confirmed result. */
    default void onFailed(IdempotencyContext ctx, String leaseId, Throwable cause, FailurePhase phase) {}

    /** A stored result is being replayed. No other callback follows. */
    default void onDuplicate(IdempotencyContext ctx, Payload payload, Instant completedAt) {}

    /** Another call holds the key, and this one has given up waiting. No other callback follows. */
    default void onInFlight(IdempotencyContext ctx, Duration retryAfter) {}
}
