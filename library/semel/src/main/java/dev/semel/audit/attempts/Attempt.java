package dev.semel.audit.attempts;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A request under an idempotency key that changed nothing.
 *
 * @param phase for a failure, the name of its {@code FailurePhase}
 * @param error for a failure, the exception's class; its message may hold users' data and is not kept
 * @param count above 1 when a burst of like attempts was folded into this, the first of them
 */
public record Attempt(
        Instant occurredAt,
        String caller,
        String scope,
        String idempotencyKey,
        @Nullable String requestId,
        Outcome outcome,
        @Nullable String phase,
        @Nullable String error,
        long count) {

    /** Why nothing changed. */
    public enum Outcome {
        /** The stored result was returned. */
        REPLAYED,
        /** The first request was still running. */
        IN_FLIGHT,
        /** The key had been used for another request. */
        MISMATCHED,
        /** The command ran and failed. In the phase COMPLETION it may have committed all the same. */
        FAILED
    }
}
