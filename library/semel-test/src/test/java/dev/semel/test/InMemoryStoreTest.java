package dev.semel.test;

import dev.semel.idempotency.IdempotencyStore;
import java.time.Duration;

class InMemoryStoreTest extends StoreContract {
    private final Backend.Empty backend = Backend.MEMORY.empty();

    @Override
    protected IdempotencyStore store() {
        return backend.store();
    }

    @Override
    protected void elapse(Duration time) {
        backend.elapse().accept(time);
    }
}
