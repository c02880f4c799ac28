package dev.semel.internal;

import dev.semel.SemelException;
import java.util.function.Supplier;
import javax.naming.Context;

/** Keeps the reason for a failed deployment readable. */
public final class Startup {
    private Startup() {}

    /**
     * Whether the server's resources can be looked up yet. An EAR announces its start first on behalf of no module,
     * when they cannot, and then again for each web module.
     */
    public static boolean isPossible() {
        try {
            Jndi.lookup(Context.class, "java:app");
            return true;
        } catch (SemelException outsideAnyModule) {
            return false;
        }
    }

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
