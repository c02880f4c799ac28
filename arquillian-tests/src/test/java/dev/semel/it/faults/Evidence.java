package dev.semel.it.faults;

import java.util.List;

/**
 * All that a run left behind. Ids are text.
 *
 * @param commands what the clients saw
 * @param accepted the events that the receiver accepted, in order and with repeats
 * @param feed the events that readers of the feed were given while the faults went on
 */
record Evidence(
        List<Command> commands,
        List<Result> results,
        List<Row> rows,
        List<Entry> entries,
        List<Event> events,
        List<String> accepted,
        List<String> feed,
        List<Chain> chains) {

    /** A completed idempotency record. */
    record Result(String key, String commandId) {}

    /** An order or a charge, with the key of the command that made it. Each command on it adds one to its version. */
    record Row(String id, String key, long version) {}

    /** An audit entry. */
    record Entry(String id, String key, String commandId, String entity) {}

    /** An outbox message. */
    record Event(String id, String commandId, String aggregate, long number) {}

    /** What verification said of a tenant's chain. */
    record Chain(String tenant, boolean valid, long sealed) {}
}
