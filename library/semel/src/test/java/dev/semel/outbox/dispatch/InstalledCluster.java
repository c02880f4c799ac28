package dev.semel.outbox.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.testdb.TestDatabase;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A new cluster on the system's PostgreSQL. The embedded one has no pg_dump, and is too new for the system's. */
final class InstalledCluster implements AutoCloseable {
    private final File home;
    private final String data;
    private final int port;

    InstalledCluster(File home, Path data) throws IOException, InterruptedException {
        this.home = home;
        this.data = data.toString();
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        run("initdb", "--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8", this.data);
        String options = "-F -h 127.0.0.1 -k '' -p " + port;
        run("pg_ctl", "start", "-D", this.data, "-l", data + ".log", "-o", options);
    }

    static Optional<File> home() {
        return Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
                .flatMap(Arrays::stream)
                .filter(home -> new File(home, "bin/pg_dump").exists() && new File(home, "bin/initdb").exists())
                .max(Comparator.naturalOrder());
    }

    TestDatabase database() {
        return new TestDatabase("jdbc:postgresql://127.0.0.1:" + port + "/postgres", "postgres", "");
    }

    void dump(Path file) throws IOException, InterruptedException {
        run("pg_dump", "--format=custom", "--file=" + file, connection());
    }

    void restore(Path file) throws IOException, InterruptedException {
        run("pg_restore", "--exit-on-error", connection(), file.toString());
    }

    @Override
    public void close() throws IOException, InterruptedException {
        run("pg_ctl", "stop", "-D", data, "-m", "immediate");
    }

    private String connection() {
        return "--dbname=postgresql://postgres@127.0.0.1:" + port + "/postgres";
    }

    private void run(String program, String... arguments) throws IOException, InterruptedException {
        // PostgreSQL does not run as root. The embedded server enters a user namespace in the same way.
        List<String> command =
                new ArrayList<>(System.getProperty("user.name").equals("root") ? List.of("unshare", "-U") : List.of());
        command.add(new File(home, "bin/" + program).toString());
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes());
        assertThat(process.waitFor()).as(output).isZero();
    }
}
