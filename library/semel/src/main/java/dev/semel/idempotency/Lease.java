package dev.semel.idempotency;

import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A running action's hold on its key. Thread-safe. */
public final class Lease {
    private static final Logger LOG = Logger.getLogger(Lease.class.getName());
    private static final ThreadLocal<@Nullable Lease> CURRENT = new ThreadLocal<>();
    private static final int BEATS_PER_LEASE = 3;

    private final IdempotencyContext context;
    private final String id;
    private volatile long renewedAt;
    private volatile boolean takenOver;
    private @Nullable Future<?> heartbeat;

    Lease(IdempotencyContext context, String id, long claimedAt) {
        this.context = context;
        this.id = id;
        renewedAt = claimedAt;
    }

    /** The lease of the innermost action that is running on this thread. */
    public static Optional<Lease> current() {
        return Optional.ofNullable(CURRENT.get());
    }

    /** Also the command id in the audit trail and the outbox. */
    public String id() {
        return id;
    }

    public IdempotencyContext context() {
        return context;
    }

    /**
     * False once another holder has the key, or may have it because no heartbeat has got through for a whole lease. A
     * long autonomous action should ask before each outside effect. A joined lease lasts as long as its transaction.
     */
    public boolean isHeld() {
        return context.mode() == Mode.JOIN_TRANSACTION
                || (!takenOver
                        && System.nanoTime() - renewedAt < context.lease().toNanos());
    }

    /** Throws {@link LeaseLostException} unless the lease {@link #isHeld}. */
    public void requireHeld() {
        if (!isHeld()) {
            throw new LeaseLostException(context);
        }
    }

    boolean isTakenOver() {
        return takenOver;
    }

    <T extends @Nullable Object, E extends Exception> T run(Action<T, E> action) throws E {
        Lease outer = CURRENT.get();
        CURRENT.set(this);
        try {
            return action.run();
        } finally {
            CURRENT.set(outer);
        }
    }

    synchronized void startHeartbeat(IdempotencyStore store, ScheduledExecutorService scheduler) {
        long period = context.lease().toNanos() / BEATS_PER_LEASE;
        heartbeat = scheduler.scheduleAtFixedRate(() -> renew(store), period, period, TimeUnit.NANOSECONDS);
    }

    synchronized void stopHeartbeat() {
        if (heartbeat != null) {
            heartbeat.cancel(false);
        }
    }

    private void renew(IdempotencyStore store) {
        long asked = System.nanoTime();
        try {
            if (store.extend(context, id)) {
                renewedAt = asked;
            } else {
                takenOver = true;
                stopHeartbeat();
            }
        } catch (RuntimeException e) {
            LOG.log(Level.WARNING, e, () -> "Could not renew the lease of " + context);
        }
    }
}
