package dev.semel.idempotency;

/** The cause that listeners are given when the action returned and its transaction then rolled back. */
public final class RolledBackException extends IdempotencyException {
    private static final long serialVersionUID = 1L;

    RolledBackException(IdempotencyContext context, String why) {
        super(context, why, null);
    }
}
