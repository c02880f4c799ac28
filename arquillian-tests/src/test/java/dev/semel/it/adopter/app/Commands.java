package dev.semel.it.adopter.app;

import dev.semel.idempotency.Mode;
import dev.semel.idempotency.container.IdempotencyKey;
import dev.semel.idempotency.container.Idempotent;
import jakarta.ejb.Stateless;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.io.IOException;

/** One command in each {@link Style}. */
@ApplicationScoped
public class Commands {
    static final String LEASE = "PT2S";
    static final String NO_WAIT = "PT0S";

    @Inject
    Work work;

    @Idempotent(scope = "joined", maxWait = NO_WAIT)
    public String joined(@IdempotencyKey String key, int amount) throws IOException {
        return work.run(key);
    }

    @Transactional
    @Idempotent(scope = "joined-transactional", maxWait = NO_WAIT)
    public String joinedTransactional(@IdempotencyKey String key, int amount) throws IOException {
        return work.run(key);
    }

    @Idempotent(scope = "autonomous", mode = Mode.AUTONOMOUS, lease = LEASE, maxWait = NO_WAIT)
    public String autonomous(@IdempotencyKey String key, int amount) throws IOException {
        return work.run(key);
    }

    @Transactional
    @Idempotent(scope = "autonomous-transactional", mode = Mode.AUTONOMOUS, lease = LEASE, maxWait = NO_WAIT)
    public String autonomousTransactional(@IdempotencyKey String key, int amount) throws IOException {
        return work.run(key);
    }

    /** The style that needs an EJB. */
    @Stateless
    public static class Bean {
        @Inject
        Work work;

        @Idempotent(scope = "autonomous-ejb", mode = Mode.AUTONOMOUS, lease = LEASE, maxWait = NO_WAIT)
        public String autonomous(@IdempotencyKey String key, int amount) throws IOException {
            return work.run(key);
        }
    }
}
