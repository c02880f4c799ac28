package dev.semel.it.harness;

import static org.awaitility.Awaitility.await;

import dev.semel.testdb.Loopback;
import dev.semel.testdb.TestDatabase;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/**
 * A real {@code semel serve} on loopback. Configure it, then start it; once it has ended it can be started again on
 * the same port.
 *
 * <pre>{@code
 * try (Node node = Node.on(TestDatabase.create()).env("SEMEL_IDEMPOTENCY_TTL", "PT1S").start()) {
 *     node.http().as(Token.forNewTenant()).get("/api/orders");
 * }
 * }</pre>
 */
public final class Node implements AutoCloseable {
    private final Path directory = Checkout.scratch("node");
    private final Map<String, String> environment = new HashMap<>();
    private final List<String> options = new ArrayList<>();
    private List<String> command = List.of("sh", Checkout.semel().toString());
    private Path data = directory.resolve("data");
    private int port = Loopback.freePort();
    private boolean demo;
    private Program launcher;

    private Node() {
        // A test's server is short-lived: start it quickly rather than let it reach full speed.
        env("SEMEL_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms256m -Xmx512m");
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** A node on this database that trusts {@link Token}s. */
    public static Node on(TestDatabase database) {
        Node node = new Node();
        node.environment.putAll(settings(database));
        return node;
    }

    /** A node as a newcomer starts it: embedded database and development tokens. */
    public static Node embedded() {
        return new Node();
    }

    /** {@code semel demo} in place of {@code serve}. It chooses its own data directory. */
    public static Node demo() {
        Node node = new Node();
        node.demo = true;
        return node;
    }

    /** The variables that point the service at this database and make it trust {@link Token}s. */
    public static Map<String, String> settings(TestDatabase database) {
        Map<String, String> settings = new HashMap<>(Token.settings());
        settings.put("SEMEL_DB_URL", database.url());
        settings.put("SEMEL_DB_USER", database.user());
        settings.put("SEMEL_DB_PASSWORD", database.password());
        return settings;
    }

    public Node env(String name, String value) {
        environment.put(name, value);
        return this;
    }

    public Node without(String... variables) {
        environment.keySet().removeAll(List.of(variables));
        return this;
    }

    /** Further options of {@code serve}. */
    public Node options(String... more) {
        options.addAll(List.of(more));
        return this;
    }

    /** Deploys this instead of the service. */
    public Node war(Path file) {
        return options("--war", file.toString());
    }

    /** Deploys this instead of the service. */
    public Node war(WebArchive archive) {
        Path file = directory.resolve("application.war");
        archive.as(ZipExporter.class).exportTo(file.toFile());
        return war(file);
    }

    /** What stands before {@code serve} on the command line. */
    public Node command(String... words) {
        command = List.of(words);
        return this;
    }

    public Node dataDirectory(Path path) {
        data = path;
        return this;
    }

    public Path dataDirectory() {
        return data;
    }

    public Node port(int number) {
        port = number;
        return this;
    }

    public int port() {
        return port;
    }

    /** Starts the node and waits until it answers. */
    public Node start() {
        return launch().awaitReady();
    }

    /** Starts the node without waiting, so that several can start at once. */
    public Node launch() {
        List<String> serve = demo
                ? List.of("demo", "--port", String.valueOf(port))
                : List.of("serve", "--port", String.valueOf(port), "--data-dir", data.toString());
        launcher = Program.start(
                directory,
                environment,
                Stream.of(command, serve, options).flatMap(List::stream).toList());
        return this;
    }

    /** Whether the last launch got as far as answering requests. */
    public boolean isReady() {
        return launcher.out().contains("Semel is ready");
    }

    public Node awaitReady() {
        if (!awaitOutcome()) {
            throw new AssertionError("The node did not start: " + launcher.err());
        }
        return this;
    }

    /** Starts a node that should refuse to, and returns how it ended: the reason is in {@code err()}. */
    public Program.Result startExpectingFailure() {
        if (launch().awaitOutcome()) {
            close();
            throw new AssertionError("The node started");
        }
        return launcher.await();
    }

    public URI address() {
        return URI.create("http://127.0.0.1:" + port);
    }

    public Http http() {
        return Http.to(address());
    }

    public Path logFile() {
        return data.resolve("logs/server-" + port + ".log");
    }

    /** The server's log so far, across restarts. */
    public String log() {
        return Checkout.read(logFile());
    }

    /** The {@code semel serve} process. */
    public Program launcher() {
        return launcher;
    }

    /** The JVM that runs Payara. */
    public ProcessHandle server() {
        return launcher.process().children().findFirst().orElseThrow();
    }

    /** SIGTERM, and the wait for the end. */
    public Program.Result stop() {
        launcher.process().destroy();
        return launcher.await();
    }

    /** SIGKILL to the server and the launcher; returns when both are gone. */
    public void kill() {
        List<ProcessHandle> children = launcher.process().children().toList();
        // Frozen, the launcher cannot tidy up after the server's death.
        Program.signal("STOP", launcher.process().pid());
        children.forEach(ProcessHandle::destroyForcibly);
        launcher.process().destroyForcibly();
        launcher.await();
        // An orphan that nobody has reaped yet counts as alive, but has no command any more.
        await().until(() ->
                children.stream().allMatch(child -> child.info().command().isEmpty()));
    }

    /** Freezes the server with SIGSTOP. */
    public void pause() {
        Program.signal("STOP", server().pid());
    }

    public void resume() {
        Program.signal("CONT", server().pid());
    }

    /** Ends the node at once, whatever its state. The launcher lives on long enough to stop an embedded database. */
    @Override
    public void close() {
        if (launcher != null && launcher.process().isAlive()) {
            launcher.process().children().forEach(ProcessHandle::destroyForcibly);
            stop();
        }
    }

    Map<String, String> environment() {
        return Map.copyOf(environment);
    }

    private boolean awaitOutcome() {
        await().atMost(Duration.ofMinutes(3))
                .until(() -> isReady() || !launcher.process().isAlive());
        return isReady();
    }
}
