package dev.semel.it.adopter.app;

import dev.semel.idempotency.FailurePhase;
import dev.semel.idempotency.IdempotencyContext;
import dev.semel.idempotency.IdempotencyLifecycleListener;
import dev.semel.idempotency.Payload;
import java.time.Duration;
import java.time.Instant;

/** A listener that treats all five callbacks alike. */
public abstract class Observing implements IdempotencyLifecycleListener {

    abstract void on(String callback, IdempotencyContext context, String leaseId);

    @Override
    public void onAcquired(IdempotencyContext ctx, String leaseId) {
        on("acquired", ctx, leaseId);
    }

    @Override
    public void onCompleted(IdempotencyContext ctx, String leaseId, Payload payload) {
        on("completed", ctx, leaseId);
    }

    @Override
    public void onFailed(IdempotencyContext ctx, String leaseId, Throwable cause, FailurePhase phase) {
        on("failed:" + phase, ctx, leaseId);
    }

    @Override
    public void onDuplicate(IdempotencyContext ctx, Payload payload, Instant completedAt) {
        on("duplicate", ctx, "");
    }

    @Override
    public void onInFlight(IdempotencyContext ctx, Duration retryAfter) {
        on("in-flight", ctx, "");
    }
}
