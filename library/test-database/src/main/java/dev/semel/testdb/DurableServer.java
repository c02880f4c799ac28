package dev.semel.testdb;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.compressors.xz.XZCompressorOutputStream;

/**
 * A throwaway server for benchmarks, whose commits wait for the disk, with the settings that {@code semel serve} gives
 * its own. The system property {@code postgres} may name an installation, such as {@code /usr/lib/postgresql/15}, to
 * use in place of the embedded binaries. The working directory must be the root of the checkout.
 */
public final class DurableServer implements AutoCloseable {
    private static final Path SETTINGS = Path.of("launcher/src/main/resources/dev/semel/launcher/postgresql.conf");

    private static final String CHECK = """
            do $$ begin
                assert current_setting('fsync') = 'on' and current_setting('synchronous_commit') = 'on',
                    'Commits are not durable';
            end $$
            """;

    private final EmbeddedPostgres server;
    private int databases;

    public DurableServer() throws IOException {
        EmbeddedPostgres.Builder builder = EmbeddedPostgres.builder()
                .setOutputRedirector(ProcessBuilder.Redirect.DISCARD)
                // The library passes these on to initdb.
                .setLocaleConfig("wal-segsize", "2")
                .setServerConfig("unix_socket_directories", "''")
                .setServerConfig("fsync", "on")
                .setServerConfig("synchronous_commit", "on");
        for (String line : Files.readAllLines(SETTINGS)) {
            String[] setting = line.split(" = ", -1);
            if (!line.startsWith("#") && setting.length == 2) {
                builder.setServerConfig(setting[0], setting[1]);
            }
        }
        String installation = System.getProperty("postgres", "");
        if (!installation.isEmpty()) {
            builder.setPgBinaryResolver((system, hardware) -> archiveOfLink(Path.of(installation, "bin")));
        }
        server = builder.setServerConfig("max_connections", "300").start();
        // The library that starts the server turns fsync off by a switch of its own.
        named("postgres").execute(CHECK);
    }

    /** The library takes its programs from an archive alone, so it gets one whose {@code bin} is a link. */
    private static InputStream archiveOfLink(Path programs) throws IOException {
        if (!Files.isExecutable(programs.resolve("postgres"))) {
            throw new IOException(programs + " holds no program named postgres");
        }
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new XZCompressorOutputStream(archive))) {
            TarArchiveEntry link = new TarArchiveEntry("bin", TarConstants.LF_SYMLINK);
            link.setLinkName(programs.toAbsolutePath().toString());
            link.setModTime(0);
            tar.putArchiveEntry(link);
            tar.closeArchiveEntry();
        }
        return new ByteArrayInputStream(archive.toByteArray());
    }

    /** An empty database. */
    public TestDatabase create() {
        String name = "benchmark_" + ++databases;
        named("postgres").execute("create database " + name);
        return named(name);
    }

    private TestDatabase named(String name) {
        return new TestDatabase("jdbc:postgresql://127.0.0.1:" + server.getPort() + "/" + name, "postgres", "postgres");
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
