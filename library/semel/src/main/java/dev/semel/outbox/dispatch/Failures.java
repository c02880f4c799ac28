package dev.semel.outbox.dispatch;

import dev.semel.outbox.transport.Outcome;

/** Words an exception as a delivery's last error. */
final class Failures {
    private static final int DEEPEST = 20;

    private Failures() {}

    /** Names the innermost cause that has a message, since containers and futures wrap what went wrong. */
    static Outcome of(Throwable error) {
        Throwable telling = error;
        Throwable cause = error.getCause();
        for (int depth = 0; cause != null && depth < DEEPEST; depth++) {
            if (cause.getMessage() != null || cause.toString().equals(telling.getMessage())) {
                telling = cause;
            }
            cause = cause.getCause();
        }
        return Outcome.failed(telling.toString());
    }
}
