package dev.semel.test;

import dev.semel.idempotency.FailurePhase;
import dev.semel.idempotency.IdempotencyContext;
import dev.semel.idempotency.IdempotencyLifecycleListener;
import dev.semel.idempotency.Payload;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Remembers every callback. In a container, subclass it as an {@code @ApplicationScoped} bean. Thread-safe. */
public class RecordingListener implements IdempotencyLifecycleListener {
    private final Queue<Call> calls = new ConcurrentLinkedQueue<>();

    /** The five callbacks. */
    public enum Callback {
        ACQUIRED,
        COMPLETED,
        FAILED,
        DUPLICATE,
        IN_FLIGHT
    }

    /** One callback, with those of the arguments that it has. */
    public record Call(
            Callback callback,
            IdempotencyContext context,
            @Nullable String leaseId,
            @Nullable Payload payload,
            @Nullable Throwable cause,
            @Nullable FailurePhase phase,
            Thread thread) {

        /** Short enough to compare a whole history at a glance: {@code ACQUIRED}, {@code FAILED(ACTION)}. */
        public String label() {
            return phase == null ? callback.name() : callback + "(" + phase + ")";
        }
    }

    /** Every call so far, oldest first. */
    public List<Call> calls() {
        return List.copyOf(calls);
    }

    /** The {@link Call#label labels} of the calls for one key. */
    public List<String> history(String key) {
        return calls.stream()
                .filter(call -> call.context.key().equals(key))
                .map(Call::label)
                .toList();
    }

    @Override
    public void onAcquired(IdempotencyContext ctx, String leaseId) {
        calls.add(new Call(Callback.ACQUIRED, ctx, leaseId, null, null, null, Thread.currentThread()));
    }

    @Override
    public void onCompleted(IdempotencyContext ctx, String leaseId, Payload payload) {
        calls.add(new Call(Callback.COMPLETED, ctx, leaseId, payload, null, null, Thread.currentThread()));
    }

    @Override
    public void onFailed(IdempotencyContext ctx, String leaseId, Throwable cause, FailurePhase phase) {
        calls.add(new Call(Callback.FAILED, ctx, leaseId, null, cause, phase, Thread.currentThread()));
    }

    @Override
    public void onDuplicate(IdempotencyContext ctx, Payload payload, Instant completedAt) {
        calls.add(new Call(Callback.DUPLICATE, ctx, null, payload, null, null, Thread.currentThread()));
    }

    @Override
    public void onInFlight(IdempotencyContext ctx, Duration retryAfter) {
        calls.add(new Call(Callback.IN_FLIGHT, ctx, null, null, null, null, Thread.currentThread()));
    }
}
