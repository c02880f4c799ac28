package dev.semel.benchmarks.http;

import dev.semel.benchmarks.http.Load.Mode;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Fills Semel's four tables with rows like a create's, and measures creates as the tables grow. */
record Growth(Side side, Load load) {
    private static final int ROUNDS = 3;

    /** Older than every real id, and rising as real ones do. */
    private static final String ID = "(lpad(to_hex(n), 12, '0') || '70008000' || left(md5(n::text), 12))::uuid";

    private static final String AT = "now() - interval '3 hours' + n * interval '1 ms'";

    private static final List<String> FILLS = List.of("""
            insert into purchase_order
            select %1$s, 1, 1, %2$s, tenant, status, supplier, currency, total, created_by, null, lines
            from (select * from purchase_order where status = 'DRAFT' order by length(lines) limit 1) as sample, %3$s""", """
            insert into semel_idempotency_record
            select md5('record' || n)::uuid, %1$s, %2$s, %2$s + interval '1 day', lease_until, completed_at, response_code,
                   status, tenant, caller, scope, md5('key' || n), fingerprint, resource_id, result
            from (select * from semel_idempotency_record order by expires_at limit 1) as sample, %3$s""", """
            insert into semel_audit_entry (id, command_id, occurred_at, tenant, actor, entity_type, entity_id, event_type,
                                           request_id, idempotency_key, result, changed_fields)
            select %1$s, %1$s, %2$s, tenant, 'caller-' || mod(n, 1000), entity_type, %1$s::text, event_type,
                   %1$s::text, md5('key' || n), result, changed_fields
            from (select * from semel_audit_entry order by seq limit 1) as sample, %3$s""", """
            insert into semel_outbox_message (id, command_id, occurred_at, number, tenant, aggregate_type, aggregate_id,
                                              type, data)
            select %1$s, %1$s, %2$s, 1, tenant, aggregate_type, %1$s::text, type, data
            from (select * from semel_outbox_message order by seq limit 1) as sample, %3$s""");

    private static final String BEHIND = """
            select count(*) from semel_commit_order
            where high < case source when 'semel_audit_entry' then (select max(seq) from semel_audit_entry)
                                     else (select max(seq) from semel_outbox_message) end
            """;

    /** Grows the tables to this many rows, lets the background work and the disk catch up, and gives creates a second. */
    double createRateAt(long rows) throws IOException, InterruptedException {
        long have = Postgres.number(side.database, "select count(*) from semel_audit_entry");
        if (have > rows) {
            throw new IllegalStateException(
                    "The tables already have " + have + " rows: run this part without the others");
        }
        String series = "generate_series(%d, %d) as n".formatted(have + 1, rows);
        FILLS.stream()
                .map(fill -> CompletableFuture.runAsync(
                        () -> side.database.execute(fill.formatted(ID, AT, series)), task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
        side.ledger.add(rows - have, 0);
        while (Postgres.number(side.database, BEHIND) > 0) {
            Thread.sleep(500);
        }
        side.database.execute("vacuum analyze");
        side.database.execute("checkpoint");
        load.measure(side, Mode.CREATE);
        double[] rates = new double[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            rates[round] = load.measure(side, Mode.CREATE).rate();
        }
        return Comparison.median(Arrays.stream(rates));
    }
}
