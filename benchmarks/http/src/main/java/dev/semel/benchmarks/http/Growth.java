package dev.semel.benchmarks.http;

import dev.semel.benchmarks.http.Load.Mode;
import dev.semel.benchmarks.http.Load.Round;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToDoubleFunction;

/** Creates on two nodes in alternating rounds, one with ten times the rows of the other in each of its four tables. */
final class Growth {
    private static final int WARM_UPS = 4;
    private static final int EARLY_ROUNDS = 3;
    private static final int ROUNDS = 12;
    private static final int LATE_ROUNDS = 5;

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

    private record Pair(Round small, Round large) {}

    private Growth() {}

    static void print(Lab lab, long rows, int seconds) throws IOException, InterruptedException {
        try (Side small = Side.semel(lab, "fewer-rows", Map.of());
                Side large = Side.semel(lab, "more-rows", Map.of())) {
            for (int pass = 0; pass < WARM_UPS; pass++) {
                for (Side side : List.of(small, large)) {
                    new Load(lab, 2, false, 3 * seconds).measure(side, Mode.CREATE);
                }
            }
            grow(small, rows / 10);
            grow(large, rows);
            large.database.execute("checkpoint");
            Load load = new Load(lab, 16, false, seconds);
            List<Pair> pairs = new ArrayList<>();
            for (int round = 0; round < ROUNDS; round++) {
                pairs.add(new Pair(load.measure(small, Mode.CREATE), load.measure(large, Mode.CREATE)));
            }
            System.out.printf("%nCreates after a checkpoint, as %,d / %,d rows a table%n%n", rows, rows / 10);
            System.out.printf("| Rounds of %d s | Ratio | Requests/s | WAL bytes |%n|---|---|---|---|%n", seconds);
            printRow(pairs, 0, EARLY_ROUNDS);
            printRow(pairs, ROUNDS - LATE_ROUNDS, ROUNDS);
            printRow(pairs, 0, ROUNDS);
            new Paths(large).printReads();
            small.ledger.check();
            large.ledger.check();
        }
    }

    private static void printRow(List<Pair> all, int from, int to) {
        List<Pair> pairs = all.subList(from, to);
        System.out.printf(
                "| %d to %d | **%.2f** | %,.0f / %,.0f | %,.0f / %,.0f |%n",
                from + 1,
                to,
                median(pairs, pair -> pair.large.rate() / pair.small.rate()),
                median(pairs, pair -> pair.large.rate()),
                median(pairs, pair -> pair.small.rate()),
                median(pairs, pair -> pair.large.walBytes()),
                median(pairs, pair -> pair.small.walBytes()));
    }

    private static double median(List<Pair> pairs, ToDoubleFunction<Pair> figure) {
        return Comparison.median(pairs.stream().mapToDouble(figure));
    }

    /** Adds rows like a create's until each table has this many, and lets the background work catch up. */
    private static void grow(Side side, long rows) throws InterruptedException {
        long have = Postgres.number(side.database, "select count(*) from semel_audit_entry");
        if (have > rows) {
            throw new IllegalStateException("The tables already have " + have + " rows: ask for more with --rows");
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
    }
}
