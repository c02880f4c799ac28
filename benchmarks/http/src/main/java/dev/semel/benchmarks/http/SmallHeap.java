package dev.semel.benchmarks.http;

import dev.semel.benchmarks.http.Load.Mode;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sustained creates in a 256 MiB heap: does memory stay level, and does sealing keep up? */
final class SmallHeap {
    private static final int ROUNDS = 6;
    private static final Pattern LIVE = Pattern.compile("Total\\s+\\d+\\s+(\\d+)");

    private static final String UNSEALED = """
            select (select max(seq) from semel_audit_entry) - high from semel_commit_order
            where source = 'semel_audit_entry'
            """;

    private SmallHeap() {}

    static void print(Lab lab, int seconds) throws IOException, InterruptedException {
        try (Side side = Side.semel(lab, "small", Map.of("SEMEL_JAVA_OPTS", "-Xmx256m"))) {
            System.out.printf(
                    "%nCreates in a 256 MiB heap, from a cold start%n%n| After s | Requests/s | Live heap MiB | Unsealed 1.1 s later |%n|---|---|---|---|%n");
            for (int round = 1; round <= ROUNDS; round++) {
                double rate = new Load(lab, 16, true, seconds)
                        .measure(side, Mode.CREATE)
                        .rate();
                long unsealed = Postgres.number(side.database, UNSEALED);
                System.out.printf("| %d | %,.0f | %d | %d |%n", round * seconds, rate, liveMebibytes(side), unsealed);
            }
            side.ledger.check();
        }
    }

    /** The histogram forces a full collection. The server is the launcher's one child. */
    private static long liveMebibytes(Side side) throws IOException, InterruptedException {
        long server = side.handle().children().findFirst().orElseThrow().pid();
        Matcher total = LIVE.matcher(Processes.output(
                new ProcessBuilder(System.getProperty("java.home") + "/bin/jcmd", "" + server, "GC.class_histogram")));
        if (!total.find()) {
            throw new IOException("jcmd printed no histogram");
        }
        return Long.parseLong(total.group(1)) >> 20;
    }
}
