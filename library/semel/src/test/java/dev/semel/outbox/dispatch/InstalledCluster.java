package dev.semel.outbox.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.testdb.ExternalProgram;
import dev.semel.testdb.Loopback;
import dev.semel.testdb.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A new cluster on the system's PostgreSQL. The embedded one has no pg_dump, and is too new for the system's. */
final class InstalledCluster implements AutoCloseable {
    private final Path programs = programs();
    private final String data;
    private final int port = Loopback.freePort();

    InstalledCluster(Path data) throws IOException, InterruptedException {
        this.data = data.toString();
        run("initdb", "--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8", this.data);
        String options = "-F -h 127.0.0.1 -k '' -p " + port;
        run("pg_ctl", "start", "-D", this.data, "-l", data + ".log", "-o", options);
    }

    /** Where Debian puts the newest installed version. The test is skipped if there is none. */
    private static Path programs() {
        return ExternalProgram.require(IntStream.of(18, 17, 16, 15)
                        .mapToObj(version -> "/usr/lib/postgresql/" + version + "/bin/initdb")
                        .toArray(String[]::new))
                .getParent();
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
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes());
        assertThat(process.waitFor()).as(output).isZero();
    }
}
