package dev.semel.idempotency;

/** The key was first used for a request with another fingerprint. Nothing ran. */
public final class KeyReusedException extends IdempotencyException {
    private static final long serialVersionUID = 1L;

    KeyReusedException(IdempotencyContext context) {
        super(context, "the key was already used for a different request; use a new key", null);
    }
}
