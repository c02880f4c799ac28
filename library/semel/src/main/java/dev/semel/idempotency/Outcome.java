package dev.semel.idempotency;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What became of a call to {@link IdempotencyEngine#execute}. */
public sealed interface Outcome<T extends @Nullable Object> {

    /** This call ran the action. Inside a transaction the result lasts only if that commits. */
    record Executed<T extends @Nullable Object>(T value) implements Outcome<T> {}

    /** An earlier call ran the action, and this is its result. */
    record Replayed<T extends @Nullable Object>(T value, Instant completedAt) implements Outcome<T> {}

    /** Another call is still running the action. */
    record InFlight<T extends @Nullable Object>(Duration retryAfter) implements Outcome<T> {}
}
