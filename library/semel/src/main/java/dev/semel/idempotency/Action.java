package dev.semel.idempotency;

import org.jspecify.annotations.Nullable;

/** The work to do once. It runs on the calling thread, where {@link Lease#current()} gives its lease. */
@FunctionalInterface
public interface Action<T extends @Nullable Object, E extends Exception> {
    T run() throws E;
}
