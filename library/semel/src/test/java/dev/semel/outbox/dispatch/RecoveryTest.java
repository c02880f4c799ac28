package dev.semel.outbox.dispatch;

import static dev.semel.outbox.DeliveryStatus.DEAD;
import static dev.semel.outbox.dispatch.Rig.ACME;
import static dev.semel.outbox.dispatch.Rig.OLGA;
import static dev.semel.outbox.dispatch.Rig.TENANT;
import static dev.semel.outbox.dispatch.Rig.await;
import static dev.semel.outbox.dispatch.Rig.start;
import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.internal.Sql;
import dev.semel.outbox.OutboxEvent;
import dev.semel.outbox.Subscription;
import dev.semel.testdb.TestDatabase;
import dev.semel.testreceiver.Receiver;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class RecoveryTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final Receiver receiver = rig.receiver();

    @TempDir
    Path directory;

    @Test
    void aClaimThatIsNeverSettledPassesToAnotherNodeAndCannotBeSettledLater() {
        Dispatch survivor = rig.node(Rig.webhook(receiver));
        UUID id = rig.publish("a");
        Ledger frozen = new Ledger("erp", Subscription.ALL, Duration.ofHours(1));
        Claim claim = rig.database.call(sql -> frozen.claim(sql, 10)).orElseThrow();
        assertThat(survivor.pass()).isFalse();

        rig.execute("update semel_outbox_destination set claimed_until = now()");
        rig.drain(survivor);

        assertThat(receiver.accepted()).containsExactly(id);
        Ledger.Settled late =
                rig.database.call(sql -> frozen.settle(sql, claim.token(), null, 0, new Settlement(null)));
        assertThat(late).isEqualTo(Ledger.Settled.CLAIM_LOST);
    }

    @Test
    void deliveryResumesByItselfAfterTheDatabaseCrashesInTheMiddleOfARound() throws Exception {
        EmbeddedPostgres.Builder cluster =
                EmbeddedPostgres.builder().setDataDirectory(directory).setCleanDataDirectory(false);
        CountDownLatch crashed = new CountDownLatch(1);
        receiver.behaviour = (arrival, exchange) -> {
            if (receiver.arrivals().size() > 50) {
                crashed.await();
            }
            return 204;
        };
        Rig own;
        try (EmbeddedPostgres first =
                cluster.setServerConfig("synchronous_commit", "on").start()) {
            cluster.setPort(first.getPort());
            own = rig.own(new Rig(Rig.migrated(database(first))));
            own.publishMany(40, 5);
            start(own.node(Rig.webhook(receiver, "lease", "PT1S", "webhook.erp.timeout", "PT3S")));
            await(() -> receiver.arrivals().size() > 50);
            // Without a checkpoint, as in a crash.
            Path pidFile = directory.resolve("postmaster.pid");
            new ProcessBuilder(
                            "sh",
                            "-c",
                            "kill -QUIT $0",
                            Files.readAllLines(pidFile).get(0))
                    .start();
            await(() -> !Files.exists(pidFile));
            crashed.countDown();
        }

        try (EmbeddedPostgres second = cluster.start()) {
            await(() -> receiver.distinctAccepted() == 200);
            receiver.assertInOrder(TENANT);
            own.close();
        }
    }

    @Test
    void pendingMessagesAndFeedCursorsSurviveADumpIntoANewCluster() throws Exception {
        Path dump = directory.resolve("dump");
        receiver.behaviour = (arrival, exchange) -> arrival.member("subject").equals("bad") ? 500 : 204;
        UUID dead;
        UUID held;
        UUID unsequenced;
        String cursor;
        try (InstalledCluster server = new InstalledCluster(directory.resolve("old"));
                Rig old = new Rig(Rig.migrated(server.database()))) {
            Dispatch node = old.node(Rig.webhook(receiver));
            Sql neverCommitted = old.begin();
            Rig.publish(neverCommitted, TENANT, "gap", "order.changed");
            dead = old.publish("bad");
            held = old.publish("bad");
            await(() -> !node.pass() && old.message(dead).status() == DEAD);
            cursor = old.outbox.feed(TENANT, 10, null).next();
            unsequenced = old.publish("good");
            server.dump(dump);
        }

        receiver.behaviour = (arrival, exchange) -> 204;
        try (InstalledCluster server = new InstalledCluster(directory.resolve("new"))) {
            server.restore(dump);
            try (Rig restored = new Rig(server.database())) {
                UUID afterwards = restored.publish("bad");
                restored.outbox.redrive(dead, ACME, OLGA);
                start(restored.node(Rig.webhook(receiver)));

                await(() -> receiver.accepted().size() == 4);
                assertThat(receiver.accepted()).contains(unsequenced).containsSubsequence(dead, held, afterwards);
                assertThat(restored.outbox.feed(TENANT, 10, cursor).items())
                        .extracting(OutboxEvent::id)
                        .containsExactly(unsequenced, afterwards);
                await(() -> restored.count("select count(*) from semel_commit_order where not isempty(gaps)") == 0);
            }
        }
    }

    private static TestDatabase database(EmbeddedPostgres server) {
        return new TestDatabase("jdbc:postgresql://127.0.0.1:" + server.getPort() + "/postgres", "postgres", "");
    }
}
