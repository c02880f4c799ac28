package dev.semel.it.adopter.app;

import dev.semel.idempotency.IdempotencyContext;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;

/** The last listener. */
@ApplicationScoped
@Priority(3)
public class Recorder extends Observing {
    @Override
    void on(String callback, IdempotencyContext context, String leaseId) {
        Trace.add(context.key(), callback, leaseId);
        if (Script.says("wait-on-" + callback)) {
            Trace.waitAtGate(context.key());
        }
    }
}
