package dev.semel.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.testdb.Loopback;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;

/** A Payara Server domain of a test's own, named {@code semel}, on free loopback ports. */
public final class Domain implements AutoCloseable {
    private static final String START = """
            ear/create-domain "$PAYARA_HOME" "$DOMAINS/semel" "$HTTP_PORT" "$ADMIN_PORT"
            "$PAYARA_HOME/bin/asadmin" start-domain --domaindir "$DOMAINS" semel
            """;

    private static final String DEPLOY = """
            "$PAYARA_HOME/bin/asadmin" --host 127.0.0.1 --port "$ADMIN_PORT" deploy "$DOMAINS/%s"
            """;

    private final Path directory = Checkout.scratch("domains");
    private final int httpPort = Loopback.freePort();
    private final int adminPort = Loopback.freePort();
    private final Map<String, String> environment;

    /** The server will have these variables. */
    public Domain(Map<String, String> settings) {
        environment = new HashMap<>(settings);
        environment.putAll(Map.of(
                "PAYARA_HOME", Checkout.file("arquillian-tests/target/payara6").toString(),
                "AS_JAVA", System.getProperty("java.home"),
                "DOMAINS", directory.toString(),
                "HTTP_PORT", String.valueOf(httpPort),
                "ADMIN_PORT", String.valueOf(adminPort)));
        // The server detaches itself, so it would outlive an interrupted build.
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** Runs shell commands in the checkout, with the variables of the manual's recipe set. */
    public Domain run(String script) {
        Program.Result result = Program.run(
                environment,
                "sh",
                "-ec",
                "cd \"$0\"\n" + script,
                Checkout.file("").toString());
        assertThat(result.status())
                .as("%s, with the log in %s", result, directory)
                .isZero();
        return this;
    }

    public Domain start() {
        return run(START);
    }

    public Domain deploy(Archive<?> archive) {
        archive.as(ZipExporter.class)
                .exportTo(directory.resolve(archive.getName()).toFile());
        return run(DEPLOY.formatted(archive.getName()));
    }

    public Http http() {
        return Http.to(URI.create("http://127.0.0.1:" + httpPort));
    }

    public int httpPort() {
        return httpPort;
    }

    public int adminPort() {
        return adminPort;
    }

    public Optional<ProcessHandle> server() {
        return Optional.of(Checkout.read(directory.resolve("semel/config/pid")).strip())
                .filter(pid -> !pid.isEmpty())
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)));
    }

    @Override
    public void close() {
        server().ifPresent(ProcessHandle::destroyForcibly);
    }
}
