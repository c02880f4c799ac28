package dev.semel.idempotency.container;

import dev.semel.SemelException;

/** An HTTP caller did not authenticate, so their keys could not be kept apart from anyone else's. Nothing ran. */
public final class AnonymousCallerException extends SemelException {
    private static final long serialVersionUID = 1L;

    AnonymousCallerException(String scope) {
        super(scope + " needs an authenticated caller");
    }
}
