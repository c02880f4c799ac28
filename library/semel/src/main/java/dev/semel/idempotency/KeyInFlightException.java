package dev.semel.idempotency;

import java.time.Duration;

/** How an annotated method, which has no {@link Outcome} to return, says that another call is still running. */
public final class KeyInFlightException extends IdempotencyException {
    private static final long serialVersionUID = 1L;

    private final Duration retryAfter;

    public KeyInFlightException(IdempotencyContext context, Duration retryAfter) {
        super(context, "the first request with this key is still running; retry with the same key", null);
        this.retryAfter = retryAfter;
    }

    public Duration retryAfter() {
        return retryAfter;
    }
}
