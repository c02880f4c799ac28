package dev.semel.benchmarks.http;

import dev.semel.testdb.DurableServer;
import dev.semel.testdb.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Pattern;

/** The one durable server that both sides use, and what it has spent. */
final class Postgres implements AutoCloseable {
    private static final Pattern SEGMENTS = Pattern.compile("data_segs_in:(\\d+)");

    private final DurableServer server = new DurableServer();
    private final TestDatabase admin = server.create();
    private final long port = number(admin, "select inet_server_port()");
    private final ProcessHandle postmaster = ProcessHandle.of(
                    number(admin, "select split_part(pg_read_file('postmaster.pid'), E'\\n', 1)::bigint"))
            .orElseThrow();

    /** Running totals for the whole server. */
    record Work(long cpuMicros, long roundTrips, long writingTransactions, long walBytes) {}

    Postgres() throws IOException {}

    TestDatabase create() {
        return server.create();
    }

    /** A round trip is one TCP segment that the server received, which holds for requests under 64 KiB on loopback. */
    Work work() throws IOException, InterruptedException {
        String sockets = Processes.output(new ProcessBuilder(List.of("ss", "-Htin", "sport = :" + port)));
        return new Work(
                Processes.cpuMicros(postmaster),
                SEGMENTS.matcher(sockets)
                        .results()
                        .mapToLong(match -> Long.parseLong(match.group(1)))
                        .sum(),
                number(admin, "select pg_snapshot_xmax(pg_current_snapshot())::text::bigint"),
                number(admin, "select pg_current_wal_insert_lsn() - '0/0'"));
    }

    static long number(TestDatabase database, String query) {
        try (Connection connection = database.dataSource().getConnection();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            row.next();
            return row.getLong(1);
        } catch (SQLException e) {
            throw new IllegalStateException(query, e);
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
