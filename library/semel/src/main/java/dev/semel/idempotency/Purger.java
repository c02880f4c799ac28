package dev.semel.idempotency;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Removes expired records. Each batch is a task of its own, so heartbeats on the same scheduler get their turn. */
final class Purger implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(IdempotencyEngine.class.getName());
    private static final Duration INTERVAL = Duration.ofSeconds(10);
    private static final int BATCH = 1_000;

    private final IdempotencyStore store;
    private final ScheduledExecutorService scheduler;
    private @Nullable Future<?> next;
    private boolean closed;
    private volatile boolean failing;

    Purger(IdempotencyStore store, ScheduledExecutorService scheduler) {
        this.store = store;
        this.scheduler = scheduler;
        schedule(INTERVAL);
    }

    private synchronized void schedule(Duration delay) {
        try {
            if (!closed) {
                next = scheduler.schedule(this::purge, delay.toMillis(), TimeUnit.MILLISECONDS);
            }
        } catch (RejectedExecutionException e) {
            LOG.log(Level.FINE, "The scheduler has stopped, and purging with it", e);
        }
    }

    private void purge() {
        boolean more = false;
        try {
            more = store.purge(BATCH) == BATCH;
            failing = false;
        } catch (RuntimeException e) {
            LOG.log(failing ? Level.FINE : Level.WARNING, "Could not purge expired records, and will keep trying", e);
            failing = true;
        } finally {
            schedule(more ? Duration.ZERO : INTERVAL);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (next != null) {
            next.cancel(false);
        }
    }
}
