package dev.semel.it.harness;

import dev.semel.testdb.TestDatabase;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** The service that all {@link ServiceTest}s share. It works alike from the test's JVM and from inside the server. */
public final class Service {
    private static final String ADDRESS = "SEMEL_TEST_ADDRESS";
    private static final String LOG = "SEMEL_TEST_LOG";

    private static volatile Map<String, String> variables = System.getenv();

    private Service() {}

    /** Makes this node the shared service, for this JVM and for the node's own. */
    public static void share(Node node) {
        node.env(ADDRESS, node.address().toString()).env(LOG, node.logFile().toString());
        variables = node.environment();
    }

    public static URI address() {
        return URI.create(variable(ADDRESS));
    }

    /** A client that sends no token. */
    public static Http http() {
        return Http.to(address());
    }

    public static TestDatabase database() {
        return new TestDatabase(variable("SEMEL_DB_URL"), variable("SEMEL_DB_USER"), variable("SEMEL_DB_PASSWORD"));
    }

    public static Sql sql() {
        return new Sql(database());
    }

    /** The server's log so far. A line arrives a moment after it was logged, so await it. */
    public static String log() {
        return Checkout.read(Path.of(variable(LOG)));
    }

    private static String variable(String name) {
        Objects.requireNonNull(variables.get(ADDRESS), "The shared service runs only for a @ServiceTest");
        return variables.get(name);
    }
}
