package dev.semel.outbox.dispatch;

import java.util.function.Supplier;

/** Runs a handler's work in a transaction that connections from the dispatcher's data source join. */
public interface HandlerTransactions {

    /** Commits and returns the work's result, or else throws. */
    <T> T run(Supplier<T> work);
}
