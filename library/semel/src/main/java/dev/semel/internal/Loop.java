package dev.semel.internal;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Background work on one thread: passes follow each other at once while they report more to do, and otherwise after an
 * interval or a {@link #wake()}. A failing pass is tried again, and logged once per outage. Thread-safe.
 */
public final class Loop implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Loop.class.getName());
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);
    private static final Duration STOP_WAIT = Duration.ofSeconds(10);

    private final String name;
    private final Duration interval;
    private final BooleanSupplier pass;
    private final Semaphore woken = new Semaphore(0);
    private final CountDownLatch closed = new CountDownLatch(1);
    private final CountDownLatch ended = new CountDownLatch(1);

    private Loop(String name, Duration interval, BooleanSupplier pass) {
        this.name = name;
        this.interval = interval;
        this.pass = pass;
    }

    /** Starts the loop, which keeps one of the executor's threads until it is closed. */
    public static Loop start(Executor executor, String name, Duration interval, BooleanSupplier pass) {
        Loop loop = new Loop(name, interval, pass);
        executor.execute(loop::run);
        return loop;
    }

    /** Asks for a pass that begins after this call. Never blocks. */
    public void wake() {
        if (woken.availablePermits() == 0) {
            woken.release();
        }
    }

    /** Waits a bounded time for the running pass, and starts no other. */
    @Override
    public void close() {
        closed.countDown();
        woken.release();
        try {
            if (!ended.await(STOP_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
                LOG.warning(() -> name + " is still busy at shutdown");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        boolean failing = false;
        try {
            while (closed.getCount() > 0) {
                woken.drainPermits();
                try {
                    boolean more = pass.getAsBoolean();
                    if (failing) {
                        LOG.info(() -> name + " works again");
                        failing = false;
                    }
                    if (!more && closed.getCount() > 0) {
                        woken.tryAcquire(interval.toNanos(), TimeUnit.NANOSECONDS);
                    }
                } catch (RuntimeException | Error e) {
                    LOG.log(failing ? Level.FINE : Level.WARNING, e, () -> name + " failed, and will keep trying");
                    failing = true;
                    if (closed.await(AFTER_FAILURE.toMillis(), TimeUnit.MILLISECONDS)) {
                        return;
                    }
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            ended.countDown();
        }
    }
}
