package dev.semel.it.service.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.semel.events.Events;
import dev.semel.idempotency.Fingerprint;
import dev.semel.idempotency.container.RequestKey;
import dev.semel.it.harness.Service;
import dev.semel.it.harness.ServiceTest;
import dev.semel.it.service.events.Basket.Happened;
import dev.semel.it.service.listeners.Commands;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.UserTransaction;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** No raised event is lost or doubled, however its aggregate is saved. */
@ServiceTest
class EventsIT {
    private final String id = UUID.randomUUID().toString();

    @Inject
    Baskets baskets;

    @Inject
    BasketObservers observers;

    @Inject
    Events events;

    @Inject
    Commands.InEjb commands;

    @Inject
    UserTransaction transaction;

    @BeforeEach
    void createTables() {
        Service.sql().rows(Basket.TABLES);
    }

    @Test
    void anAggregateThatIsSavedTwicePublishesItsEventOnce() {
        Basket basket = new Basket(id).note("made");

        baskets.inTransaction(entities -> {
            entities.persist(basket);
            entities.flush();
            entities.persist(basket);
            entities.merge(basket);
            entities.flush();
        });
        baskets.inTransaction(entities -> entities.merge(basket));

        assertPublished(id, "1 made");
        assertThat(basket.pendingEvents()).isEmpty();
        assertThat(observers.toldOf(id)).containsExactly("during made, committed 0", "after made, committed 1");
    }

    @Test
    void eventsKeepTheirOrderAcrossFlushesAndTransactions() {
        baskets.inTransaction(entities -> {
            Basket basket = new Basket(id).note("a").note("b");
            entities.persist(basket);
            entities.flush();
            basket.note("c");
        });
        baskets.inTransaction(entities -> entities.find(Basket.class, id).note("d"));

        assertPublished(id, "1 a", "2 b", "3 c", "4 d");
    }

    @Test
    void anEventWithNoFieldChangeIsPublished() {
        detached();

        baskets.inTransaction(entities -> entities.find(Basket.class, id).note("viewed"));

        assertPublished(id, "1 made", "2 viewed");
    }

    @Test
    void anEventWithOnlyAChildChangedIsPublished() {
        detached();

        baskets.inTransaction(entities ->
                entities.find(Basket.class, id).note("filled").item().add(3));

        assertPublished(id, "1 made", "2 filled");
        assertThat(Service.sql().count("select quantity from test_item where id = ?", id))
                .isEqualTo(3);
    }

    @Test
    void anEventRaisedOnADetachedAggregateIsPublishedOnceWhenItIsMerged() {
        Basket basket = detached().note("offline");

        baskets.inTransaction(entities -> {
            entities.merge(basket);
            entities.merge(basket).note("online");
        });

        assertPublished(id, "1 made", "2 offline", "3 online");
        assertThat(basket.pendingEvents()).isEmpty();
    }

    @Test
    void anEventOnADetachedCopyThatIsNeverMergedStaysOutOfOtherTransactions() {
        detached().note("abandoned");

        baskets.inTransaction(entities -> entities.find(Basket.class, id).note("viewed"));

        assertPublished(id, "1 made", "2 viewed");
    }

    @Test
    void whatAnObserverPersistsIsSavedWhenADetachedAggregateIsMerged() {
        Basket basket = detached().note("copied");

        baskets.inTransaction(entities -> entities.merge(basket));

        assertPublished(id + "-copy", "1 made");
    }

    @Test
    void aNewAggregateThatIsMergedPublishesItsEvent() {
        Basket basket = new Basket(id).note("made");

        baskets.inTransaction(entities -> entities.merge(basket));

        assertPublished(id, "1 made");
    }

    @Test
    void anAggregateThatIsRemovedPublishesItsLastEvent() {
        detached();

        baskets.inTransaction(
                entities -> entities.remove(entities.find(Basket.class, id).note("dropped")));

        assertPublished(id, "1 made", "2 dropped", "BASKET_DELETED");
    }

    @Test
    void anEventWhoseAggregateIsNeverSavedFailsTheCommit() {
        Basket basket = detached();

        assertThatThrownBy(() -> baskets.inTransaction(entities -> {
                    entities.persist(new Basket(id + "-other").note("made"));
                    basket.note("forgotten");
                }))
                .hasStackTraceContaining("test.basket.forgotten was raised in this transaction");

        assertPublished(id, "1 made");
        assertPublished(id + "-other");
    }

    @Test
    void aRollbackPublishesNothingAndSavingAgainPublishesTheEvent() throws Exception {
        Basket basket = detached().label("new").note("labelled");
        transaction.begin();
        baskets.inTransaction(entities -> {
            entities.merge(basket);
            entities.flush();
        });
        transaction.rollback();
        assertPublished(id, "1 made");

        baskets.inTransaction(entities -> entities.merge(basket));

        assertPublished(id, "1 made", "2 labelled");
        assertThat(observers.toldOf(id)).containsOnlyOnce("after labelled, committed 2");
    }

    @Test
    void anExplicitEventIsPublishedWithItsTransactionAndNeedsOne() throws Exception {
        transaction.begin();
        events.publish("Basket", id, new Happened(id, "undone"));
        transaction.rollback();
        assertThatThrownBy(() -> events.publish("Basket", id, new Happened(id, "outside")))
                .hasMessageContaining("transaction");

        baskets.inTransaction(entities -> events.publish("Basket", id, new Happened(id, "counted")));

        assertPublished(id, "counted");
        assertThat(observers.toldOf(id))
                .containsExactly(
                        "during undone, committed 0", "during counted, committed 0", "after counted, committed 1");
    }

    @Test
    void whatAnObserverPersistsIsSavedInAPlainTransaction() {
        baskets.inTransaction(entities -> entities.persist(new Basket(id).note("copied")));

        assertCopied();
    }

    @Test
    void whatAnObserverPersistsIsSavedInAUserTransaction() throws Exception {
        Basket basket = new Basket(id).note("copied");

        transaction.begin();
        baskets.inTransaction(entities -> entities.persist(basket));
        transaction.commit();

        assertCopied();
    }

    @Test
    void whatAnObserverPersistsIsSavedInACommandAndCarriesItsKey() throws Exception {
        commands.run(new RequestKey(id, Fingerprint.of()), () -> {
            baskets.inTransaction(entities -> entities.persist(new Basket(id).note("copied")));
            return "done";
        });

        assertCopied();
        assertThat(Service.sql().column("select entity_id from semel_audit_entry where idempotency_key = ?", id))
                .containsExactlyInAnyOrder(id, id + "-copy");
    }

    @Test
    void anEventThatOnlyTheCommitsCascadeFindsFailsTheCommitRatherThanLoseItsObserversWork() {
        baskets.inTransaction(entities -> entities.persist(new Item(id + "-loose", null)));
        Basket basket = new Basket(id).note("copied");
        Consumer<EntityManager> attach =
                entities -> entities.find(Item.class, id + "-loose").moveTo(basket);

        assertThatThrownBy(() -> baskets.inTransaction(attach))
                .hasStackTraceContaining("persist or flush its aggregate");

        assertPublished(id);
        baskets.inTransaction(attach.andThen(EntityManager::flush));
        assertCopied();
    }

    @Test
    void anObserverThatThrowsUndoesTheTransaction() {
        assertThatThrownBy(() -> baskets.inTransaction(entities -> entities.persist(new Basket(id).note("vetoed"))))
                .hasStackTraceContaining("vetoed by an observer");

        assertPublished(id);
        assertThat(Service.sql().column("select id from test_basket where id = ?", id))
                .isEmpty();
        assertThat(observers.toldOf(id)).containsExactly("during vetoed, committed 0");
    }

    private Basket detached() {
        Basket basket = new Basket(id).note("made");
        baskets.inTransaction(entities -> entities.persist(basket));
        return basket;
    }

    private void assertCopied() {
        assertPublished(id, "1 copied");
        assertPublished(id + "-copy", "1 made");
        assertThat(Service.sql().column("select id from test_basket where id = ?", id + "-copy"))
                .hasSize(1);
        assertThat(observers.toldOf(id)).containsExactly("during copied, committed 0", "after copied, committed 1");
    }

    /** Each event as its number and name. An audit entry that has no message shows as its type. */
    private static void assertPublished(String basket, String... expected) {
        assertThat(Service.sql().column("""
                        select concat_ws(' ', m.number, coalesce(m.data::json ->> 'what', a.event_type),
                                         case when a.id is null then 'unaudited' end)
                        from (select * from semel_outbox_message where aggregate_id = ?) m
                        full join (select * from semel_audit_entry where entity_id = ?) a using (id)
                        order by m.seq
                        """, basket, basket)).containsExactly((Object[]) expected);
    }
}
