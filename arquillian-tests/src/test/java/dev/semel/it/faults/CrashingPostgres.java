package dev.semel.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.it.harness.Checkout;
import dev.semel.it.harness.Program;
import dev.semel.testdb.Loopback;
import dev.semel.testdb.TestDatabase;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A PostgreSQL of the run's own, whose commits are durable. */
final class CrashingPostgres implements AutoCloseable {
    private final Path directory = Checkout.scratch("postgres");
    private final Path data = directory.resolve("data");
    private final EmbeddedPostgres server = EmbeddedPostgres.builder()
            .setDataDirectory(data)
            .setPort(Loopback.freePort())
            .setServerConfig("listen_addresses", "127.0.0.1")
            .setServerConfig("fsync", "on")
            .setServerConfig("synchronous_commit", "on")
            .setServerConfig("logging_collector", "on")
            .setServerConfig("log_directory", directory.toString())
            .start();

    CrashingPostgres() throws IOException {}

    TestDatabase database() {
        return new TestDatabase(
                "jdbc:postgresql://127.0.0.1:" + server.getPort() + "/postgres", "postgres", "postgres");
    }

    /** Stops with no checkpoint, so that what is not in the WAL is lost, and returns when recovery has ended. */
    void crashAndRecover() {
        String commandLine = Checkout.read(data.resolve("postmaster.opts"));
        Path postgres = Path.of(commandLine.substring(0, commandLine.indexOf(" \"")));
        // PostgreSQL does not run as root. The embedded server enters a user namespace in the same way.
        List<String> command =
                new ArrayList<>(System.getProperty("user.name").equals("root") ? List.of("unshare", "-U") : List.of());
        command.addAll(List.of(
                postgres.resolveSibling("pg_ctl").toString(), "restart", "--mode=immediate", "--pgdata=" + data));
        Program.Result result = Program.start(directory, Map.of(), command).await();
        assertThat(result.status()).as("%s", result).isZero();
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
