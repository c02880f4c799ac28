package dev.semel.benchmarks.http;

import static dev.semel.testdb.Loopback.freePort;

import dev.semel.testdb.TestDatabase;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** One service under test: a process on loopback with a database of its own. */
final class Side implements AutoCloseable {
    /** The same collector and heap for both. */
    static final String JVM = "-XX:+UseParallelGC -Xms1g -Xmx1g -Xmn512m -XX:MetaspaceSize=256m";

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final Duration START_LIMIT = Duration.ofMinutes(2);

    private static final String EAR = """
            mkdir "$2"
            ear/create-domain "$1" "$2/semel" "$3" "$4"
            trap 'kill -9 "$(cat "$2/semel/config/pid")"' EXIT
            trap exit TERM
            "$1/bin/asadmin" start-domain --domaindir "$2" semel
            "$1/bin/asadmin" --host 127.0.0.1 --port "$4" deploy ear/target/semel.ear
            while sleep 1; do :; done
            """;

    final String name;
    final TestDatabase database;
    final Ledger ledger;
    private final Lab lab;
    private final int port;
    private final Process process;
    private final Duration startedIn;

    private Side(Lab lab, String name, TestDatabase database, Ledger ledger, int port, ProcessBuilder command)
            throws IOException, InterruptedException {
        this.lab = lab;
        this.name = name;
        this.database = database;
        this.ledger = ledger;
        this.port = port;
        Path log = lab.directory().resolve(name + ".log");
        Instant start = Instant.now();
        process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        while (!answers()) {
            if (process.waitFor(20, TimeUnit.MILLISECONDS) || Instant.now().isAfter(start.plus(START_LIMIT))) {
                throw new IOException(name + " did not start; see " + log);
            }
        }
        startedIn = Duration.between(start, Instant.now());
    }

    /** As shipped, through {@code ./semel serve}, with these settings on top. */
    static Side semel(Lab lab, String name, Map<String, String> settings, String... options)
            throws IOException, InterruptedException {
        int port = freePort();
        ProcessBuilder command = new ProcessBuilder(
                "./semel",
                "serve",
                "--port",
                "" + port,
                "--data-dir",
                lab.directory().resolve(name).toString());
        command.command().addAll(List.of(options));
        command.environment()
                .putAll(Map.of("SEMEL_JAVA_HOME", System.getProperty("java.home"), "SEMEL_JAVA_OPTS", JVM));
        command.environment().putAll(settings);
        return ours(lab, name, port, command);
    }

    /** The built EAR, by the manual's recipe and with the domain's own JVM options, on the default {@code java}. */
    static Side ear(Lab lab, Path payara) throws IOException, InterruptedException {
        int port = freePort();
        ProcessBuilder command = new ProcessBuilder(
                "sh",
                "-ec",
                EAR,
                "sh",
                payara.toAbsolutePath().toString(),
                lab.directory().resolve("domains").toString(),
                "" + port,
                "" + freePort());
        command.environment().remove("JAVA_HOME");
        return ours(lab, "ear", port, command);
    }

    private static Side ours(Lab lab, String name, int port, ProcessBuilder command)
            throws IOException, InterruptedException {
        TestDatabase database = lab.postgres().create();
        command.environment()
                .putAll(Map.of(
                        "SEMEL_DB_URL", database.url(),
                        "SEMEL_DB_USER", database.user(),
                        "SEMEL_DB_PASSWORD", database.password(),
                        "SEMEL_JWT_ISSUER", Issuer.NAME,
                        "SEMEL_JWT_AUDIENCE", Issuer.NAME,
                        "SEMEL_JWT_KEYS", lab.issuer().publicKey().toString()));
        return new Side(lab, name, database, new Ledger(database, "semel_"), port, command);
    }

    static Side spring(Lab lab) throws IOException, InterruptedException {
        TestDatabase database = lab.postgres().create();
        int port = freePort();
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
        command.addAll(List.of(JVM.split(" ", -1)));
        command.addAll(List.of(
                "-jar",
                "benchmarks/baseline/target/spring-baseline.jar",
                "--server.port=" + port,
                "--spring.datasource.url=" + database.url(),
                "--spring.datasource.username=" + database.user(),
                "--spring.security.oauth2.resourceserver.jwt.public-key-location=file:"
                        + lab.issuer().publicKey()));
        return new Side(lab, "spring", database, new Ledger(database, ""), port, new ProcessBuilder(command));
    }

    String url(String path) {
        return "http://127.0.0.1:" + port + path;
    }

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(url(path)))
                .header("Authorization", "Bearer " + lab.issuer().token());
    }

    static HttpResponse<String> send(HttpRequest.Builder request, int expected)
            throws IOException, InterruptedException {
        HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != expected) {
            throw new IOException(response.uri() + " answered " + response.statusCode() + ": " + response.body());
        }
        return response;
    }

    /** Reads a large answer without keeping it. */
    static void drain(HttpRequest.Builder request) throws IOException, InterruptedException {
        int status = HTTP.send(request.build(), HttpResponse.BodyHandlers.discarding())
                .statusCode();
        if (status != 200) {
            throw new IOException(request.build().uri() + " answered " + status);
        }
    }

    /** From the start of the process to the first answer that took a token and a query, on an empty database. */
    Duration startedIn() {
        return startedIn;
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    private boolean answers() throws IOException, InterruptedException {
        try {
            // Payara Server answers 404 before the deployment too, but with a page.
            HttpResponse<String> response = HTTP.send(
                    request("/api/orders/00000000-0000-0000-0000-000000000000").build(),
                    HttpResponse.BodyHandlers.ofString());
            return response.statusCode() == 404 && response.body().startsWith("{");
        } catch (ConnectException e) {
            return false;
        }
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
