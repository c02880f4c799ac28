package dev.semel.benchmarks.http;

import dev.semel.testdb.TestDatabase;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What one side has acknowledged, to hold against its tables: a fast wrong run must fail. */
final class Ledger {
    /** Orders that have been created and not yet offered to a submit. */
    final Deque<String> drafts = new ArrayDeque<>();

    /** The orders of the last round of creates. */
    List<String> recent = List.of();

    private final Set<Boolean> replaySets = new HashSet<>();
    private final TestDatabase database;
    private final String prefix;
    private long commands;
    private long unanswered;

    Ledger(TestDatabase database, String prefix) {
        this.database = database;
        this.prefix = prefix;
    }

    /** A client that stops at its deadline leaves up to one request per connection unanswered. */
    void add(long acknowledged, long perhaps) {
        commands += acknowledged;
        unanswered += perhaps;
    }

    void created(List<String> ids, int connections) {
        add(ids.size(), connections);
        drafts.addAll(ids);
        recent = ids;
    }

    /** The script skips its first id, and builds one request that it never sends. */
    void submitted(long acknowledged, int connections) {
        add(acknowledged, connections);
        for (long used = acknowledged + connections + 2; used > 0; used--) {
            drafts.poll();
        }
    }

    /** The first use of each replayed key creates an order. */
    void replaying(boolean manyCallers, int keys) {
        add(0, replaySets.add(manyCallers) ? keys : 0);
    }

    /** Throws unless every command has exactly one record, audit row and outbox row, and none was lost or doubled. */
    String check() {
        long effects = Postgres.number(
                database, "select count(*) + count(*) filter (where status = 'SUBMITTED') from purchase_order");
        requireAcknowledged(effects);
        for (String table : List.of("idempotency_record", "audit_entry", "outbox_message")) {
            long rows = Postgres.number(database, "select count(*) from " + prefix + table);
            if (rows != effects) {
                throw new IllegalStateException(
                        effects + " commands took effect, but " + table + " has " + rows + " rows");
            }
        }
        return effects + " commands, each with one record, audit row and outbox row";
    }

    /** The same for commands that leave nothing but their records. */
    void checkRecords() {
        requireAcknowledged(Postgres.number(database, "select count(completed_at) from semel_idempotency_record"));
    }

    private void requireAcknowledged(long effects) {
        if (effects < commands || effects > commands + unanswered) {
            throw new IllegalStateException(commands + " commands were acknowledged, but " + effects + " took effect");
        }
    }
}
