package dev.semel.it.faults;

import static org.awaitility.Awaitility.await;

import dev.semel.it.harness.Archives;
import dev.semel.it.harness.Node;
import dev.semel.it.harness.Relay;
import dev.semel.testreceiver.Receiver;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** What is under test: two nodes that reach one PostgreSQL through a relay, and the receiver of their events. */
final class Site implements AutoCloseable {
    /** Of a key, of a destination, and of an idle transaction. */
    static final Duration LEASE = Duration.ofMillis(1500);

    final CrashingPostgres postgres = new CrashingPostgres();
    final Relay relay = new Relay(postgres.database());
    final Receiver receiver = new Receiver();
    final List<Node> nodes = List.of(node(), node());

    /** Starts both nodes at once, on the empty database. */
    Site() throws IOException {
        postgres.database().execute(Charges.TABLE);
        nodes.forEach(Node::launch);
    }

    /** Does what a service manager would: a node ends if it meets a fault while it starts. */
    void relaunchEnded() {
        nodes.stream().filter(node -> !node.launcher().process().isAlive()).forEach(Node::launch);
    }

    void awaitNodes() {
        await().atMost(Duration.ofMinutes(3)).until(() -> {
            relaunchEnded();
            return nodes.stream().allMatch(Node::isReady);
        });
    }

    @Override
    public void close() throws IOException {
        try (postgres;
                relay;
                receiver) {
            nodes.forEach(Node::close);
        }
    }

    private Node node() {
        return Node.on(relay.database())
                .war(Archives.service().addClass(Charges.class))
                .env("SEMEL_LEASE_DATASOURCE", Charges.LEASES)
                .env("SEMEL_IDEMPOTENCY_LEASE", LEASE.toString())
                .env("SEMEL_OUTBOX_LEASE", LEASE.toString())
                .env("SEMEL_DB_IDLE_IN_TRANSACTION_TIMEOUT", LEASE.toString())
                .env("SEMEL_DB_CHECK_INTERVAL", "PT0.2S")
                .env("SEMEL_OUTBOX_WEBHOOK_ERP_URL", receiver.url())
                .env("SEMEL_OUTBOX_WEBHOOK_ERP_SECRET", receiver.secret)
                .env("SEMEL_OUTBOX_WEBHOOK_ERP_TIMEOUT", "PT2S")
                .env("SEMEL_OUTBOX_RETRY_DELAYS", String.join(",", Collections.nCopies(100, "PT0.3S")));
    }
}
