package dev.semel.it.faults;

import static org.awaitility.Awaitility.await;

import dev.semel.it.faults.Evidence.Entry;
import dev.semel.it.faults.Evidence.Event;
import dev.semel.it.faults.Evidence.Result;
import dev.semel.it.faults.Evidence.Row;
import dev.semel.it.harness.Sql;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.awaitility.core.ConditionTimeoutException;

/** Gathers the evidence, once the clients have stopped and both nodes run. */
record Inquiry(Site site, Traffic traffic, List<Auditor> auditors) {
    private static final String RESULTS =
            "select idempotency_key, command_id from semel_idempotency_record where completed_at is not null";
    private static final String ROWS =
            "select id::text, supplier, version from purchase_order union all select id, key, 1 from charge";
    private static final String ENTRIES = "select id, idempotency_key, command_id, entity_id from semel_audit_entry";
    private static final String EVENTS =
            "select id, command_id, aggregate_id, coalesce(number, 1) from semel_outbox_message";

    Evidence gather() {
        awaitBackgroundWork();
        auditors.forEach(auditor -> await().atMost(Duration.ofMinutes(1)).until(auditor::read));
        return new Evidence(
                List.copyOf(traffic.history),
                read(RESULTS, row -> new Result(row.get(0), row.get(1))),
                read(ROWS, row -> new Row(row.get(0), row.get(1), Long.parseLong(row.get(2)))),
                read(ENTRIES, row -> new Entry(row.get(0), row.get(1), row.get(2), row.get(3))),
                read(EVENTS, row -> new Event(row.get(0), row.get(1), row.get(2), Long.parseLong(row.get(3)))),
                site.receiver.accepted().stream().map(UUID::toString).toList(),
                auditors.stream().flatMap(auditor -> auditor.feed.stream()).toList(),
                auditors.stream().map(Auditor::verify).toList());
    }

    /** The quiet must last, since a request whose client has gone may still be running. */
    private void awaitBackgroundWork() {
        Sql sql = sql();
        try {
            await().atMost(Duration.ofMinutes(2))
                    .pollInterval(Duration.ofMillis(500))
                    .during(Site.LEASE)
                    .until(() ->
                            site.receiver.distinctAccepted() >= sql.count("select count(*) from semel_outbox_message")
                                    && sql.count("select coalesce(sum(cardinality(seqs)), 0) from semel_audit_seal")
                                            >= sql.count("select count(*) from semel_audit_entry"));
        } catch (ConditionTimeoutException e) {
            System.out.println("Delivery or sealing did not finish. The checker names what is missing.");
        }
    }

    private <T> List<T> read(String query, Function<List<String>, T> mapper) {
        return sql().rows(query).stream()
                .map(row ->
                        mapper.apply(row.values().stream().map(String::valueOf).toList()))
                .toList();
    }

    private Sql sql() {
        return new Sql(site.postgres.database());
    }
}
