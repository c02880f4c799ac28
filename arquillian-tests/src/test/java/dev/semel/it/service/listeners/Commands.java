package dev.semel.it.service.listeners;

import dev.semel.idempotency.container.Idempotent;
import dev.semel.idempotency.container.RequestKey;
import jakarta.ejb.Stateless;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.concurrent.Callable;

/** Runs any action as a joined command. */
public interface Commands {

    String run(RequestKey key, Callable<String> action) throws Exception;

    /** The container begins and ends the transaction. */
    @Stateless
    class InEjb {
        @Idempotent(scope = "test.ejb", maxWait = "PT0S", allowAnonymous = true)
        public String run(RequestKey key, Callable<String> action) throws Exception {
            return action.call();
        }
    }

    /** The interceptor does. */
    @ApplicationScoped
    class InBean {
        @Idempotent(scope = "test.bean", maxWait = "PT0S", allowAnonymous = true)
        public String run(RequestKey key, Callable<String> action) throws Exception {
            return action.call();
        }
    }
}
