package dev.semel.benchmarks.modulith;

import static dev.semel.testdb.Loopback.freePort;

import dev.semel.testdb.ServiceWar;
import dev.semel.testdb.TestDatabase;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** One application under test: a process on loopback with a database of its own. */
final class Side implements AutoCloseable {
    private static final String JVM = "-XX:+UseParallelGC -Xms1g -Xmx1g -Xmn512m -XX:MetaspaceSize=256m";
    private static final Path CLASSES = Path.of("benchmarks/modulith/target/classes");
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private static final String SEMEL_IS_COMPLETE = """
            (select count(*) from semel_outbox_message) = %1$d
            and (select pos from semel_outbox_destination where name = 'sink') = %1$d
            and not exists (select from semel_outbox_delivery)
            """;

    private final TestDatabase database;
    private final String isComplete;
    private final int port;
    private final Path log;
    private final Process process;
    private long events;

    private Side(TestDatabase database, String isComplete, int port, Path directory, ProcessBuilder command)
            throws IOException {
        this.database = database;
        this.isComplete = isComplete;
        this.port = port;
        log = directory.resolve(port + ".log");
        process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    }

    /** The service as shipped, with the handler added to its WAR. */
    static Side semel(TestDatabase database, Path directory) throws IOException {
        int port = freePort();
        ProcessBuilder command = new ProcessBuilder(
                "./semel",
                "serve",
                "--port=" + port,
                "--data-dir=" + directory,
                "--war=" + ServiceWar.with(CLASSES, "probe|semel", directory));
        command.environment()
                .putAll(Map.of(
                        "JAVA_HOME", System.getProperty("java.home"),
                        "SEMEL_JAVA_OPTS", JVM,
                        "SEMEL_DB_URL", database.url(),
                        "SEMEL_DB_USER", database.user(),
                        "SEMEL_DB_PASSWORD", database.password()));
        return new Side(database, SEMEL_IS_COMPLETE, port, directory, command);
    }

    static Side modulith(TestDatabase database, Path directory, String completionMode, boolean legacy)
            throws IOException {
        int port = freePort();
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
        command.addAll(List.of(JVM.split(" ", -1)));
        command.addAll(List.of(
                "-jar",
                "benchmarks/modulith/spring/target/spring-modulith-side.jar",
                "--port=" + port,
                "--spring.datasource.url=" + database.url(),
                "--spring.datasource.username=" + database.user(),
                "--spring.modulith.events.completion-mode=" + completionMode,
                "--spring.modulith.events.jdbc.use-legacy-structure=" + legacy));
        String isComplete = completionMode.equals("update")
                ? "(select count(completion_date) from event_publication) = %d"
                : "not exists (select from event_publication)";
        return new Side(database, isComplete, port, directory, new ProcessBuilder(command));
    }

    void awaitStart() throws IOException, InterruptedException {
        Instant limit = Instant.now().plusSeconds(120);
        while (true) {
            try (Socket ignored = new Socket(InetAddress.getLoopbackAddress(), port)) {
                return;
            } catch (ConnectException e) {
                if (process.waitFor(100, TimeUnit.MILLISECONDS) || Instant.now().isAfter(limit)) {
                    throw new IOException("An application did not start; see " + log, e);
                }
            }
        }
    }

    /** Has the application run a round, checks its tables, and leaves autovacuum nothing to do in another's round. */
    long[] run(String kind, int count, int value) throws IOException, InterruptedException {
        URI uri = URI.create("http://127.0.0.1:%d/%s/%d/%d".formatted(port, kind, count, value));
        HttpResponse<String> response = HTTP.send(
                HttpRequest.newBuilder(uri)
                        .POST(HttpRequest.BodyPublishers.noBody())
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            throw new IOException(uri + " answered " + response.body() + "; see " + log);
        }
        events += count;
        database.execute("do $$ begin assert " + isComplete.formatted(events) + ", 'Wrong row counts'; end $$");
        database.execute("vacuum analyze");
        return Arrays.stream(response.body().split(" ", -1))
                .mapToLong(Long::parseLong)
                .toArray();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
