package dev.semel.orders.domain;

import jakarta.ejb.ApplicationException;

/** A command or query was refused, and nothing changed. The message is for the caller. */
@ApplicationException(rollback = true)
public final class OrderException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Why. */
    public enum Reason {
        NOT_FOUND,
        WRONG_STATE,
        OWN_SUBMISSION,
        STALE_VERSION
    }

    private final Reason reason;

    OrderException(Reason reason, String message) {
        super(message, null, true, false);
        this.reason = reason;
    }

    /** Also the answer for another tenant's order. */
    public static OrderException notFound() {
        return new OrderException(Reason.NOT_FOUND, "There is no such order");
    }

    public Reason reason() {
        return reason;
    }
}
