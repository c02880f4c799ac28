package dev.semel.it.service.listeners;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.semel.idempotency.FailurePhase;
import dev.semel.idempotency.IdempotencyContext;
import dev.semel.idempotency.IdempotencyLifecycleListener;
import dev.semel.idempotency.Lease;
import dev.semel.idempotency.Payload;
import dev.semel.orders.domain.OrderEvent;
import jakarta.annotation.Priority;
import jakarta.ejb.Stateless;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.time.Duration;
import java.time.Instant;

/** The beans that follow a {@link Script}. Their priorities run against the order of their names. */
public final class Actors {
    private Actors() {}

    /** Reports every callback under a name. */
    abstract static class Reporting implements IdempotencyLifecycleListener {
        abstract String name();

        @Override
        public void onAcquired(IdempotencyContext ctx, String leaseId) {
            Script.called(ctx, name(), "onAcquired", leaseId);
        }

        @Override
        public void onCompleted(IdempotencyContext ctx, String leaseId, Payload payload) {
            Script.called(ctx, name(), "onCompleted", leaseId);
        }

        @Override
        public void onFailed(IdempotencyContext ctx, String leaseId, Throwable cause, FailurePhase phase) {
            Script.called(ctx, name(), "onFailed(" + phase + ")", leaseId);
        }

        @Override
        public void onDuplicate(IdempotencyContext ctx, Payload payload, Instant completedAt) {
            Script.called(ctx, name(), "onDuplicate", new String(payload.bytes(), UTF_8));
        }

        @Override
        public void onInFlight(IdempotencyContext ctx, Duration retryAfter) {
            Script.called(ctx, name(), "onInFlight", retryAfter);
        }
    }

    @ApplicationScoped
    @Priority(3_000)
    static class Top extends Reporting {
        @Override
        String name() {
            return "first";
        }
    }

    /** Under container-managed transactions, and leaving two callbacks to their defaults. */
    @Stateless
    @Priority(3_001)
    public static class Middle implements IdempotencyLifecycleListener {
        @Override
        public void onAcquired(IdempotencyContext ctx, String leaseId) {
            Script.called(ctx, "ejb", "onAcquired", leaseId);
        }

        @Override
        public void onCompleted(IdempotencyContext ctx, String leaseId, Payload payload) {
            Script.called(ctx, "ejb", "onCompleted", leaseId);
        }

        @Override
        public void onFailed(IdempotencyContext ctx, String leaseId, Throwable cause, FailurePhase phase) {
            Script.called(ctx, "ejb", "onFailed(" + phase + ")", leaseId);
        }
    }

    @ApplicationScoped
    @Priority(3_002)
    static class Bottom extends Reporting {
        @Override
        String name() {
            return "second";
        }
    }

    @ApplicationScoped
    static class OrderObserver {
        void observe(@Observes OrderEvent event) {
            Lease.current().ifPresent(lease -> Script.reached(lease.context(), "observer"));
        }
    }
}
