package dev.semel.idempotency;

import dev.semel.Identifier;
import dev.semel.SemelException;

/** There is no usable idempotency key. Nothing ran. */
public final class InvalidKeyException extends SemelException {
    private static final long serialVersionUID = 1L;

    public InvalidKeyException(String message) {
        super(message);
    }

    /** Throws unless the text can be a key. */
    public static void check(String key) {
        Identifier.fault(key).ifPresent(fault -> {
            throw new InvalidKeyException("The idempotency key " + fault);
        });
    }
}
