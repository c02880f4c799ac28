package dev.semel.outbox.dispatch;

import static dev.semel.outbox.DeliveryStatus.DEAD;
import static dev.semel.outbox.DeliveryStatus.PENDING;
import static dev.semel.outbox.dispatch.Rig.ACME;
import static dev.semel.outbox.dispatch.Rig.OLGA;
import static dev.semel.outbox.dispatch.Rig.await;
import static dev.semel.outbox.dispatch.Rig.start;
import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.DatabaseException;
import dev.semel.internal.Database;
import dev.semel.outbox.EventHandler;
import dev.semel.outbox.OutboxEvent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HandlerTest {
    private static final String OUT_OF_ORDER = """
            select count(*) from (select number, row_number() over (partition by aggregate order by n) as place
                                  from effect) as effects
            where number <> place
            """;

    @RegisterExtension
    final Rig rig = new Rig();

    private final ThreadTransactions transactions = new ThreadTransactions(rig);
    private final Database joined = new Database(transactions.source);
    private int eventsPerTransaction = 500;

    private interface Afterwards {
        void accept(OutboxEvent event) throws Exception;
    }

    @BeforeEach
    void emptyEffects() {
        rig.execute("""
                drop table if exists effect, once;
                create table effect (n serial, id uuid, aggregate text, number bigint);
                create table once (n int unique deferrable initially deferred)
                """);
    }

    @Test
    void aBacklogSharesTransactionsAndLeavesNoDeliveryRows() {
        rig.publishMany(300, 5);

        rig.drain(node(event -> {}));

        assertThat(effects()).hasSize(1500).doesNotHaveDuplicates();
        assertThat(rig.count(OUT_OF_ORDER)).isZero();
        assertThat(transactions.commits).hasValueLessThan(1500);
        assertThat(rig.count("select count(*) from semel_outbox_delivery")).isZero();
    }

    @Test
    void aHandlerCanAskForATransactionPerEvent() {
        eventsPerTransaction = 1;
        rig.publishMany(5, 2);

        rig.drain(node(event -> {}));

        assertThat(transactions.commits).hasValue(10);
    }

    @Test
    void aTransactionNeverSpansTenants() {
        List<String> seen = new ArrayList<>();
        rig.publish("acme", "a", "order.changed");
        rig.publish("globex", "b", "order.changed");

        rig.drain(node(event -> seen.add(event.tenant() + "/" + transactions.tenant.get())));

        assertThat(seen).containsExactly("acme/acme", "globex/globex");
    }

    @ParameterizedTest
    @ValueSource(strings = {"throws", "swallows an SQL error", "fails at the commit"})
    void theEventAtFaultInASharedTransactionAloneIsUndoneAndHeld(String how) {
        UUID before = rig.publish("a");
        UUID poison = rig.publish("b");
        UUID behind = rig.publish("b");
        UUID after = rig.publish("c");
        AtomicBoolean broken = new AtomicBoolean(true);
        start(node(event -> {
            if (broken.get() && event.id().equals(poison)) {
                fail(how);
            }
        }));

        await(() -> rig.message(poison).status() == DEAD);
        assertThat(effects()).containsExactly(before, after);
        assertThat(rig.delivery(poison).attempts()).isEqualTo(3);
        assertThat(rig.message(behind).status()).isEqualTo(PENDING);

        broken.set(false);
        rig.outbox.redrive(poison, ACME, OLGA);
        await(() -> effects().size() == 4);
        assertThat(effects()).containsExactly(before, after, poison, behind);
    }

    @Test
    void aCommitThatTookEffectButWasReportedAsFailedIsNotRepeated() {
        eventsPerTransaction = 4;
        rig.publishMany(5, 4);
        transactions.lostAnswers.set(3);
        start(node(event -> {}, "lease", "PT1S"));

        await(() -> rig.outbox.destinations().get(0).backlog() == 0);

        assertThat(effects()).hasSize(20).doesNotHaveDuplicates();
    }

    @Test
    void aHandlerThatOutlastsItsLeaseNeitherStopsAnotherNodeStartingNorIsRunByIt() {
        CountDownLatch release = new CountDownLatch(1);
        AtomicInteger runs = new AtomicInteger();
        Afterwards slow = event -> {
            runs.incrementAndGet();
            release.await();
        };
        UUID id = rig.publish("a");
        start(node(slow, "lease", "PT1S"));
        await(() -> runs.get() == 1
                && rig.count("select count(*) from semel_outbox_destination where claimed_until < now()") == 1);

        assertThat(node(slow).pass()).isFalse();

        release.countDown();
        await(() -> effects().contains(id));
        assertThat(runs).hasValue(1);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void flakyHandlersOnCompetingNodesTakeEffectOnceAndInOrder(long seed) {
        Random random = new Random(seed);
        String patient = String.join(",", Collections.nCopies(50, "PT0.005S"));
        for (int i = 0; i < 3; i++) {
            start(node(
                    event -> {
                        if (random.nextInt(15) == 0) {
                            fail(random.nextBoolean() ? "throws" : "fails at the commit");
                        }
                    },
                    "retry-delays",
                    patient));
        }

        rig.publishMany(30, 10);

        await(() -> rig.outbox.destinations().get(0).backlog() == 0);
        assertThat(effects()).hasSize(300).doesNotHaveDuplicates();
        assertThat(rig.count(OUT_OF_ORDER)).isZero();
    }

    @Test
    void largePayloadsAreFetchedAFewAtATimeAndAllArrive() {
        rig.publishMany(12, 1);
        rig.execute("update semel_outbox_message set data = '\"' || repeat('x', 1000000) || '\"'");
        Dispatch node = node(event -> assertThat(event.data()).hasSize(1_000_002));

        node.pass();
        assertThat(effects()).hasSizeBetween(1, 9);

        rig.drain(node);
        assertThat(effects()).hasSize(12).doesNotHaveDuplicates();
    }

    private void fail(String how) {
        switch (how) {
            case "throws" -> throw new AssertionError("no");
            case "fails at the commit" -> joined.call(sql -> sql.update("insert into once values (1), (1)"));
            default -> {
                try {
                    joined.call(sql -> sql.update("insert into once values (1 / 0)"));
                } catch (DatabaseException swallowed) {
                    assertThat(swallowed).hasMessageContaining("22012");
                }
            }
        }
    }

    private List<UUID> effects() {
        return rig.database.call(
                sql -> sql.list("select id from effect order by n", row -> row.getObject(1, UUID.class)));
    }

    private Dispatch node(Afterwards afterwards, String... settings) {
        EventHandler handler = new EventHandler() {
            @Override
            public String name() {
                return "projection";
            }

            @Override
            public int eventsPerTransaction() {
                return eventsPerTransaction;
            }

            @Override
            public void handle(OutboxEvent event) throws Exception {
                joined.call(sql -> sql.update(
                        "insert into effect (id, aggregate, number) values (?, ?, ?)",
                        event.id(),
                        event.aggregateId(),
                        event.number()));
                afterwards.accept(event);
            }
        };
        Dispatch node = rig.node(transactions.source, Rig.settings(settings)).handle(handler, transactions);
        node.register();
        return node;
    }
}
