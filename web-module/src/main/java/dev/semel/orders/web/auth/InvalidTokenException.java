package dev.semel.orders.web.auth;

/** A token was refused. The message is for the caller, and repeats nothing from the token. */
final class InvalidTokenException extends Exception {
    private static final long serialVersionUID = 1L;

    InvalidTokenException(String message) {
        super(message, null, false, false);
    }
}
