package dev.semel.benchmarks.http;

import dev.semel.testdb.TestDatabase;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Pattern;

/** The one durable server that both sides use, with the settings that {@code semel serve} gives its own. */
final class Postgres implements AutoCloseable {
    private static final Path SETTINGS = Path.of("launcher/src/main/resources/dev/semel/launcher/postgresql.conf");
    private static final Pattern SEGMENTS = Pattern.compile("data_segs_in:(\\d+)");

    private final EmbeddedPostgres server;
    private final ProcessHandle postmaster;
    private final TestDatabase admin;

    /** Running totals for the whole server. */
    record Work(long cpuMicros, long roundTrips, long writingTransactions, long walBytes) {}

    Postgres(Path directory) throws IOException {
        EmbeddedPostgres.Builder builder = EmbeddedPostgres.builder()
                .setDataDirectory(directory)
                .setServerConfig("fsync", "on")
                .setServerConfig("synchronous_commit", "on");
        for (String line : Files.readAllLines(SETTINGS)) {
            String[] setting = line.split(" = ", -1);
            if (!line.startsWith("#") && setting.length == 2) {
                builder.setServerConfig(setting[0], setting[1]);
            }
        }
        server = builder.setServerConfig("max_connections", "200").start();
        long pid = Long.parseLong(
                Files.readAllLines(directory.resolve("postmaster.pid")).get(0));
        postmaster = ProcessHandle.of(pid).orElseThrow();
        admin = named("postgres");
        // The library that starts the server turns fsync off by a switch of its own.
        if (number(
                        admin,
                        "select count(*) from pg_settings where name in ('fsync', 'synchronous_commit') and setting = 'on'")
                != 2) {
            throw new IllegalStateException("Commits are not durable");
        }
    }

    TestDatabase create(String name) {
        admin.execute("create database " + name);
        return named(name);
    }

    private TestDatabase named(String name) {
        return new TestDatabase("jdbc:postgresql://127.0.0.1:" + server.getPort() + "/" + name, "postgres", "postgres");
    }

    /** A round trip is one TCP segment that the server received, which holds for requests under 64 KiB on loopback. */
    Work work() throws IOException, InterruptedException {
        String sockets = Processes.output(new ProcessBuilder(List.of("ss", "-Htin", "sport = :" + server.getPort())));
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
