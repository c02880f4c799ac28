package dev.semel.it.service.store;

import dev.semel.idempotency.IdempotencyContext;
import dev.semel.idempotency.IdempotencyStore;
import dev.semel.idempotency.Payload;
import dev.semel.it.harness.ServiceTest;
import dev.semel.test.StoreContract;
import dev.semel.testdb.TestDatabase;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.concurrent.ThreadFactory;

@ServiceTest
class JpaStoreIT extends StoreContract {
    @Inject
    ContractDatabase database;

    @Resource(lookup = "java:comp/DefaultManagedThreadFactory")
    ManagedThreadFactory threads;

    private IdempotencyStore store;

    @Override
    protected synchronized IdempotencyStore store() {
        if (store == null) {
            database.execute("delete from semel_idempotency_record");
            store = new Committing(database);
        }
        return store;
    }

    @Override
    protected void elapse(Duration time) {
        database.execute(TestDatabase.ageRecords(time));
    }

    @Override
    protected ThreadFactory threads() {
        return threads;
    }

    /** The contract's steps are each atomic, so each gets a transaction. */
    private record Committing(ContractDatabase database) implements IdempotencyStore {
        @Override
        public Claim claim(IdempotencyContext context, String leaseId) {
            return database.inTransaction(store -> store.claim(context, leaseId));
        }

        @Override
        public boolean extend(IdempotencyContext context, String leaseId) {
            return database.inTransaction(store -> store.extend(context, leaseId));
        }

        @Override
        public boolean complete(IdempotencyContext context, String leaseId, Payload payload) {
            return database.inTransaction(store -> store.complete(context, leaseId, payload));
        }

        @Override
        public void release(IdempotencyContext context, String leaseId) {
            database.inTransaction(store -> {
                store.release(context, leaseId);
                return true;
            });
        }

        @Override
        public int purge(int limit) {
            return database.inTransaction(store -> store.purge(limit));
        }
    }
}
