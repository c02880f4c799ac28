package dev.semel.outbox.dispatch;

import dev.semel.internal.Database;

/** What the dispatcher of one destination and its courier both work with. */
record Route(Database database, Ledger ledger, RetryPolicy retries, Tally tally) {

    Settlement newSettlement() {
        return new Settlement(retries);
    }
}
