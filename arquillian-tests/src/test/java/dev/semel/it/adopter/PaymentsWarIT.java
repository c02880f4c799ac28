package dev.semel.it.adopter;

import dev.semel.it.harness.Http;
import dev.semel.it.harness.Node;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The example's WAR, unchanged, on Payara Micro. */
@EnabledIfSystemProperty(named = PaymentsContract.WAR, matches = ".+")
class PaymentsWarIT extends PaymentsContract {
    private final Node node = Node.on(database);

    @Override
    Http deploy(Path war, Map<String, String> settings) {
        settings.forEach(node::env);
        return node.war(war).start().http();
    }

    @AfterAll
    void stop() {
        node.close();
    }
}
