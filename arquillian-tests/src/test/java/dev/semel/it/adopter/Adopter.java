package dev.semel.it.adopter;

import static org.awaitility.Awaitility.await;

import dev.semel.idempotency.container.Idempotent;
import dev.semel.it.adopter.app.Api;
import dev.semel.it.adopter.app.Pools;
import dev.semel.it.harness.Answer;
import dev.semel.it.harness.Archives;
import dev.semel.it.harness.Node;
import dev.semel.it.harness.Sql;
import dev.semel.testdb.TestDatabase;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/** The application in {@code app}, on one node and one database that all tests share. Fresh keys keep them apart. */
final class Adopter {
    static final TestDatabase DATABASE = TestDatabase.create();
    static final Sql SQL = new Sql(DATABASE);
    static final String ORDER = "{\"item\": \"café\", \"amount\": 1}";
    static final int MAX_WAITERS = 8;

    private static final String UNIT = """
            <persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
              <persistence-unit name="adopter"><jta-data-source>%s</jta-data-source></persistence-unit>
            </persistence>
            """.formatted(Pools.MAIN);

    private static @Nullable Node shared;

    private Adopter() {}

    static synchronized Node node() {
        if (shared == null) {
            DATABASE.execute("create table if not exists effect (id text primary key, tag text not null, via text)");
            shared = newNode().start();
        }
        return shared;
    }

    /** A further node on the same database, not yet started. */
    static Node newNode() {
        WebArchive war = withLibrary()
                .addPackages(false, path -> !path.get().contains("package-info"), Api.class.getPackage())
                .addAsResource(new StringAsset(UNIT), "META-INF/persistence.xml");
        return Node.on(DATABASE)
                .war(war)
                .env("SEMEL_DATASOURCE", Pools.MAIN)
                .env("SEMEL_LEASE_DATASOURCE", Pools.LEASES)
                .env("LEASES_URL", DATABASE.url())
                .env("SEMEL_IDEMPOTENCY_MAX_WAITERS", String.valueOf(MAX_WAITERS))
                .env("SEMEL_IDEMPOTENCY_MAX_REQUEST_BYTES", "10000")
                .env("SEMEL_IDEMPOTENCY_MAX_RESULT_BYTES", "10000");
    }

    /** A WAR that holds the library and the driver. */
    static WebArchive withLibrary() {
        return ShrinkWrap.create(WebArchive.class)
                .addAsLibraries(Archives.origin(Idempotent.class), Archives.origin(PGSimpleDataSource.class));
    }

    /** Makes the calls all at once, each on a thread of its own. */
    static List<CompletableFuture<Answer>> atOnce(int count, IntFunction<Answer> call) {
        return IntStream.range(0, count)
                .mapToObj(i -> inBackground(() -> call.apply(i)))
                .toList();
    }

    static CompletableFuture<Answer> inBackground(Supplier<Answer> call) {
        return CompletableFuture.supplyAsync(call, task -> new Thread(task).start());
    }

    static ConditionFactory eventually() {
        return await().atMost(Duration.ofMinutes(1)).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(20));
    }
}
