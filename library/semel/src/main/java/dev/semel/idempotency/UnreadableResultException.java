package dev.semel.idempotency;

/** The command took effect earlier, but the codec can no longer read its result. It is not run again. */
public final class UnreadableResultException extends IdempotencyException {
    private static final long serialVersionUID = 1L;

    UnreadableResultException(IdempotencyContext context, Throwable cause) {
        super(context, "the command already ran, but its stored result can no longer be decoded", cause);
    }
}
