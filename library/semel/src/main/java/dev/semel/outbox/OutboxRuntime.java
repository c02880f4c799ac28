package dev.semel.outbox;

import dev.semel.internal.Container;
import dev.semel.internal.Started;
import dev.semel.outbox.dispatch.Dispatch;
import dev.semel.outbox.dispatch.HandlerTransactions;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.BeforeDestroyed;
import jakarta.enterprise.context.control.RequestContextController;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.ConfigProvider;
import org.eclipse.microprofile.metrics.MetricRegistry;
import org.jspecify.annotations.Nullable;

/** Runs the outbox for as long as the application does. */
@ApplicationScoped
class OutboxRuntime {
    @Inject
    Container container;

    @Inject
    MetricRegistry registry;

    @Inject
    Instance<RequestContextController> requestContexts;

    private volatile @Nullable Dispatch running;

    @Produces
    Outbox outbox() {
        return new Outbox(
                container.database(), container.transactions()::callOutside, () -> Optional.of(container.origin()));
    }

    void start(@Observes Started started) {
        OutboxMetrics metrics = new OutboxMetrics(registry, outbox());
        Dispatch dispatch = new Dispatch(
                container.database().source(),
                ConfigProvider.getConfig().getPropertyNames(),
                container.settings().source(),
                metrics::observer);
        for (EventHandler handler : container.beans(EventHandler.class)) {
            dispatch.handle(handler, new Transactions(requestContexts.get()));
        }
        running = container.transactions().callOutside(() -> dispatch.start(container.executor()));
        container.onJournalCommit(dispatch::wake);
        container.loop("Outbox metrics", OutboxMetrics.INTERVAL, metrics::refresh);
    }

    void stop(@Observes @BeforeDestroyed(ApplicationScoped.class) Object event) {
        Dispatch dispatch = running;
        running = null;
        if (dispatch != null) {
            dispatch.close();
        }
    }

    /** Gives one handler's transactions a request context each. */
    private final class Transactions implements HandlerTransactions {
        private final RequestContextController requestContext;

        Transactions(RequestContextController requestContext) {
            this.requestContext = requestContext;
        }

        @Override
        public <T> T run(Supplier<T> work) {
            requestContext.activate();
            try {
                return container.transactions().required(work::get);
            } finally {
                requestContext.deactivate();
            }
        }
    }
}
