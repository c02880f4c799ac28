package dev.semel.idempotency;

/** The lease lapsed and the key went to another holder, whose result stands. A retry gets that result. */
public final class LeaseLostException extends IdempotencyException {
    private static final long serialVersionUID = 1L;

    public LeaseLostException(IdempotencyContext context) {
        super(context, "the lease lapsed before the action ended; retry with the same key", null);
    }
}
