package dev.semel.idempotency;

import java.util.List;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Calls every listener, whatever the ones before it do. */
record Listeners(List<IdempotencyLifecycleListener> all, Transactions transactions) {
    private static final Logger LOG = Logger.getLogger(IdempotencyEngine.class.getName());

    /** Logs exceptions, and throws the first {@link Error} once all have been called. */
    void tell(String callback, IdempotencyContext context, Consumer<IdempotencyLifecycleListener> call) {
        if (!all.isEmpty()) {
            transactions.outside(() -> tellEach(callback, context, call));
        }
    }

    private void tellEach(String callback, IdempotencyContext context, Consumer<IdempotencyLifecycleListener> call) {
        Error first = null;
        for (IdempotencyLifecycleListener listener : all) {
            try {
                call.accept(listener);
            } catch (Error e) {
                first = keepFirst(first, e);
            } catch (Exception e) {
                String name = listener.getClass().getName();
                LOG.log(Level.WARNING, e, () -> "Listener " + name + " failed in " + callback + " for " + context);
            }
        }
        if (first != null) {
            throw first;
        }
    }

    @SuppressWarnings("ReferenceEquality")
    static Error keepFirst(@Nullable Error first, Error next) {
        if (first == null || first == next) {
            return next;
        }
        first.addSuppressed(next);
        return first;
    }
}
