package dev.semel.idempotency;

import org.jspecify.annotations.Nullable;

/** The action ran, and the store may or may not have kept its result. A retry with the same key settles it. */
public final class OutcomeUnknownException extends IdempotencyException {
    private static final long serialVersionUID = 1L;

    public OutcomeUnknownException(IdempotencyContext context, @Nullable Throwable cause) {
        super(context, "the database did not confirm the result; retry with the same key", cause);
    }
}
