package dev.semel.internal;

import dev.semel.SemelException;
import java.util.function.Supplier;

/** Keeps the reason for a failed deployment readable. */
public final class Startup {
    private Startup() {}

    /**
     * Makes the first call to a bean. CDI wraps what a {@code @PostConstruct} method throws, and Payara then reports
     * the wrapper's message and drops its causes.
     */
    public static <T> T firstCall(Supplier<T> call) {
        try {
            return call.get();
        } catch (RuntimeException e) {
            Throwable cause = e;
            while (!(cause instanceof SemelException) && cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw cause instanceof SemelException own ? own : new SemelException("Semel could not start: " + cause, e);
        }
    }
}
