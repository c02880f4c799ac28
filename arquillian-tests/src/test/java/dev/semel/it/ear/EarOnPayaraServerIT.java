package dev.semel.it.ear;

import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.it.harness.Checkout;
import dev.semel.it.harness.Http;
import dev.semel.it.harness.Node;
import dev.semel.it.harness.Program;
import dev.semel.it.harness.Sockets;
import dev.semel.it.harness.Sql;
import dev.semel.it.service.PackagingContract;
import dev.semel.testdb.TestDatabase;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Deploys the built EAR by running the recipe in the manual. */
class EarOnPayaraServerIT extends PackagingContract {
    private static final TestDatabase DATABASE = TestDatabase.create();
    private static final Path DOMAINS = Checkout.scratch("domains");
    private static final int HTTP_PORT = Node.freePort();
    private static final int ADMIN_PORT = Node.freePort();

    @BeforeAll
    static void followTheRecipe() {
        Matcher recipe = Pattern.compile("(?s)## Payara Server\n.*?```sh\n(.*?)```")
                .matcher(Checkout.read(Checkout.file("docs/deployment.md")));
        assertThat(recipe.find()).isTrue();
        Map<String, String> environment = Node.settings(DATABASE);
        environment.put(
                "PAYARA_HOME", Checkout.file("arquillian-tests/target/payara6").toString());
        environment.put("AS_JAVA", System.getProperty("java.home"));
        environment.put("DOMAINS", DOMAINS.toString());
        environment.put("HTTP_PORT", String.valueOf(HTTP_PORT));
        environment.put("ADMIN_PORT", String.valueOf(ADMIN_PORT));
        // The server detaches itself, so it would outlive an interrupted build.
        Runtime.getRuntime().addShutdownHook(new Thread(EarOnPayaraServerIT::stop));

        Program.Result result = Program.run(
                environment,
                "sh",
                "-ec",
                "cd \"$0\"\n" + recipe.group(1),
                Checkout.file("").toString());

        assertThat(result.status())
                .as("%s, with the log in %s", result, DOMAINS)
                .isZero();
    }

    @AfterAll
    static void stop() {
        server().ifPresent(ProcessHandle::destroyForcibly);
    }

    @Test
    void theServerListensOnlyForHttpAndAdministrationOnLoopback() {
        assertThat(Sockets.listening(server().orElseThrow().pid()))
                .allMatch(address -> address.matches(Sockets.LOOPBACK))
                .map(address -> Integer.parseInt(address.replaceFirst(".*:", "")))
                .containsExactlyInAnyOrder(HTTP_PORT, ADMIN_PORT);
    }

    @Override
    protected Http http() {
        return Http.to(URI.create("http://127.0.0.1:" + HTTP_PORT));
    }

    @Override
    protected Sql sql() {
        return new Sql(DATABASE);
    }

    private static Optional<ProcessHandle> server() {
        return Optional.of(Checkout.read(DOMAINS.resolve("semel/config/pid")).strip())
                .filter(pid -> !pid.isEmpty())
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)));
    }
}
