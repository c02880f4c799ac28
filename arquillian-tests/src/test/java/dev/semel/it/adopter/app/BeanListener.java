package dev.semel.it.adopter.app;

import dev.semel.idempotency.IdempotencyContext;
import dev.semel.idempotency.IdempotencyLifecycleListener;
import jakarta.annotation.Priority;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;

/** The second listener: an EJB whose SQL fails on request, which would doom any transaction that it shared. */
@Stateless
@Priority(2)
public class BeanListener extends Observing implements IdempotencyLifecycleListener {
    @Inject
    Work work;

    @Override
    void on(String callback, IdempotencyContext context, String leaseId) {
        if (Script.says("show-order")) {
            Trace.add(context.key(), "second", leaseId);
        }
        if (Script.says("listeners-write")) {
            work.execute("insert into effect values (gen_random_uuid(), ?, 'listener')", context.key());
        }
        if (Script.says("listeners-throw")) {
            work.execute("select 1 / 0, ?", context.key());
        }
    }
}
