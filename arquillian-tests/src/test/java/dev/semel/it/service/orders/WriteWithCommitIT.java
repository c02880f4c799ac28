package dev.semel.it.service.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.semel.Caller;
import dev.semel.Origin;
import dev.semel.idempotency.Fingerprint;
import dev.semel.idempotency.container.RequestKey;
import dev.semel.it.harness.Service;
import dev.semel.it.harness.ServiceTest;
import dev.semel.orders.domain.Draft;
import dev.semel.orders.domain.ExpectedVersion;
import dev.semel.orders.domain.PurchaseOrder;
import dev.semel.orders.usecase.OrderCommands;
import dev.semel.orders.usecase.OrderDocument;
import jakarta.annotation.Resource;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.UserTransaction;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Currency;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** The orders' unit sends its last flush along with the COMMIT. That must change nothing about what commits. */
@ServiceTest
class WriteWithCommitIT {
    private static final Draft DRAFT =
            new Draft("Northwind", Currency.getInstance("EUR"), List.of(new Draft.Line("BOLT-M8", 1, BigDecimal.ONE)));

    private final Caller ada = new Caller(UUID.randomUUID().toString(), "ada");

    @PersistenceContext(unitName = "orders")
    EntityManager entities;

    @Inject
    OrderCommands commands;

    @Inject
    UserTransaction transaction;

    @Resource
    TransactionSynchronizationRegistry registry;

    @Resource(lookup = "java:app/jdbc/semel")
    DataSource source;

    @Test
    void moreWritesThanFitInOneRoundTripAllCommit() throws Exception {
        transaction.begin();
        for (int i = 0; i < 50; i++) {
            persist();
        }
        transaction.commit();

        assertThat(committed()).containsOnly(50L);
    }

    @Test
    void commandsThatShareATransactionSeeEachOtherAndCountTheirVersions() throws Exception {
        RequestKey key = new RequestKey("shared", Fingerprint.of());
        ExpectedVersion first = version -> version == 1;
        try (Origin.Binding ignored = Origin.of(ada).bind()) {
            transaction.begin();
            OrderDocument created = commands.create(key, ada, DRAFT);
            OrderDocument submitted = commands.submit(key, ada, created.id(), first);
            OrderDocument cancelled = commands.cancel(key, ada, created.id(), version -> true);
            transaction.commit();

            assertThat(List.of(created, submitted, cancelled))
                    .map(OrderDocument::version)
                    .containsExactly(1L, 2L, 3L);
        }
        assertThat(Service.sql().column("select status || version from purchase_order where tenant = ?", ada.tenant()))
                .containsExactly("CANCELLED3");
        assertThat(committed()).containsExactly(1L, 3L, 3L);
    }

    @Test
    void aStaleVersionUndoesEverythingInTheTransaction() throws Exception {
        UUID id = existingOrder();
        transaction.begin();
        entities.find(PurchaseOrder.class, id).submit("ada");
        for (int i = 0; i < 40; i++) {
            persist();
        }
        Service.sql().rows("update purchase_order set version = version + 1 where id = ?", id);

        assertThatThrownBy(transaction::commit)
                .isInstanceOf(RollbackException.class)
                .hasCauseInstanceOf(OptimisticLockException.class);
        assertThat(committed()).containsOnly(1L);
    }

    @Test
    void aStaleVersionFailsAnEarlierFlushToo() throws Exception {
        UUID id = existingOrder();
        transaction.begin();
        entities.find(PurchaseOrder.class, id).submit("ada");
        Service.sql().rows("update purchase_order set version = version + 1 where id = ?", id);

        assertThatThrownBy(entities::flush).isInstanceOf(OptimisticLockException.class);
        transaction.rollback();
    }

    @Test
    void aRowThatTheDatabaseRefusesUndoesEverythingInTheTransaction() throws Exception {
        UUID taken = existingOrder();
        transaction.begin();
        UUID id = persist();
        Service.sql().rows("update purchase_order set id = ? where id = ?", id, taken);

        assertThatThrownBy(transaction::commit)
                .isInstanceOf(RollbackException.class)
                .rootCause()
                .hasMessageContaining("purchase_order_pkey");
        assertThat(committed()).containsOnly(1L);
    }

    @Test
    void anEarlierFlushWritesAtOnce() throws Exception {
        transaction.begin();
        persist();
        entities.flush();
        long seen = ordersByJdbc();
        transaction.rollback();

        assertThat(seen).isOne();
        assertThat(committed()).containsOnly(0L);
    }

    @Test
    void aSynchronizationAfterTheFlushSeesItsRows() throws Exception {
        AtomicLong seen = new AtomicLong();
        transaction.begin();
        persist();
        beforeCompletion(() -> seen.set(ordersByJdbc()));
        transaction.commit();

        assertThat(seen).hasValue(1);
        assertThat(committed()).containsOnly(1L);
    }

    @Test
    void aSynchronizationAfterTheJournalCanStillRollEverythingBack() throws Exception {
        transaction.begin();
        persist();
        beforeCompletion(() -> beforeCompletion(registry::setRollbackOnly));

        assertThatThrownBy(transaction::commit).isInstanceOf(RollbackException.class);
        assertThat(committed()).containsOnly(0L);
    }

    private UUID existingOrder() throws Exception {
        transaction.begin();
        UUID id = persist();
        transaction.commit();
        return id;
    }

    private UUID persist() {
        PurchaseOrder order = new PurchaseOrder(DRAFT, ada);
        entities.persist(order);
        return order.id();
    }

    private List<Long> committed() {
        return List.of("purchase_order", "semel_audit_entry", "semel_outbox_message").stream()
                .map(table -> Service.sql().count("select count(*) from " + table + " where tenant = ?", ada.tenant()))
                .toList();
    }

    private long ordersByJdbc() {
        try (Connection connection = source.getConnection();
                PreparedStatement count =
                        connection.prepareStatement("select count(*) from purchase_order where tenant = ?")) {
            count.setString(1, ada.tenant());
            ResultSet row = count.executeQuery();
            row.next();
            return row.getLong(1);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private void beforeCompletion(Runnable step) {
        registry.registerInterposedSynchronization(new Synchronization() {
            @Override
            public void beforeCompletion() {
                step.run();
            }

            @Override
            public void afterCompletion(int status) {}
        });
    }
}
