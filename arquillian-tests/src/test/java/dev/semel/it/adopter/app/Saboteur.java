package dev.semel.it.adopter.app;

import dev.semel.idempotency.IdempotencyContext;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;

/** The first listener, although its name sorts last. */
@ApplicationScoped
@Priority(1)
public class Saboteur extends Observing {
    @Override
    void on(String callback, IdempotencyContext context, String leaseId) {
        if (Script.says("show-order")) {
            Trace.add(context.key(), "first", leaseId);
        }
        if (Script.says("listeners-throw")) {
            throw new IllegalStateException("from a listener");
        }
        if (Script.says("error-on-" + callback)) {
            throw new AssertionError("from a listener");
        }
    }
}
