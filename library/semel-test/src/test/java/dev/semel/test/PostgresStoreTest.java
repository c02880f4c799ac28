package dev.semel.test;

import dev.semel.idempotency.IdempotencyStore;
import java.time.Duration;

class PostgresStoreTest extends StoreContract {
    private final Backend.Empty backend = Backend.POSTGRES.empty();

    @Override
    protected IdempotencyStore store() {
        return backend.store();
    }

    @Override
    protected void elapse(Duration time) {
        backend.elapse().accept(time);
    }
}
