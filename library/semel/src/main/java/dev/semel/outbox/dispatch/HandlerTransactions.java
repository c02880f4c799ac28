package dev.semel.outbox.dispatch;

import java.util.function.Supplier;

/** Runs a handler's work in a transaction that connections from the dispatcher's data source join. */
public interface HandlerTransactions {

    /** Commits and returns the work's result, or else throws. The work is done by the handler, for the tenant. */
    <T> T run(String handler, String tenant, Supplier<T> work);
}
