package dev.semel.it.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.it.harness.Checkout;
import dev.semel.it.harness.Node;
import dev.semel.it.harness.Sql;
import dev.semel.it.harness.Token;
import dev.semel.testdb.TestDatabase;
import dev.semel.testreceiver.Receiver;
import java.nio.file.Path;

/** What the writer of a fixture and its reader agree on. Fixtures stay as they are, so this can only be added to. */
final class Fixtures {
    static final Path DIRECTORY = Checkout.file("arquillian-tests/src/test/fixtures");
    static final Token ADA = Token.of("ada", "acme", "buyer", "auditor", "operator");
    static final String DESTINATION = "erp";

    /** What the release told its clients. These tables are saved with the rest. */
    static final String WITNESSES = """
            create table fixture_answer (key text, path text, request text, status int, body text);
            create table fixture_fact (chain_head text, feed_cursor text, feed_events int);
            """;

    private static final String CENTURY = "P36500D";

    private Fixtures() {}

    /** Keeps what it finds, however old the fixture has become. */
    static Node node(TestDatabase database, Receiver receiver) {
        return Node.on(database)
                .env("SEMEL_IDEMPOTENCY_TTL", CENTURY)
                .env("SEMEL_OUTBOX_RETENTION", CENTURY)
                .env("SEMEL_AUDIT_ATTEMPTS_RETENTION", CENTURY)
                .env("SEMEL_OUTBOX_RETRY_DELAYS", "PT0.1S")
                .env("SEMEL_OUTBOX_WEBHOOK_ERP_URL", receiver.url())
                .env("SEMEL_OUTBOX_WEBHOOK_ERP_SECRET", receiver.secret);
    }

    static void assertNoTableIsEmpty(Sql sql) {
        assertThat(sql.column("select tablename from pg_tables where schemaname = 'public'"))
                .isNotEmpty()
                .allSatisfy(table -> assertThat(sql.count("select count(*) from " + table))
                        .as("The rows of %s", table)
                        .isPositive());
    }
}
