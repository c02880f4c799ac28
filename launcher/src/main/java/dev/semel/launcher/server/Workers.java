package dev.semel.launcher.server;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The threads that serve requests: as few as keep the processors busy. More would only take turns, and spoil each
 * other's caches here and in the database. Requests that wait for long, on a lock or a slow client, do not count, so
 * they hold up nobody until all the threads allowed are in use.
 */
final class Workers extends ThreadPoolExecutor {
    /** A request that has run this long is taken to be waiting for something. */
    private static final Duration STUCK = Duration.ofMillis(20);

    private static final Duration TICK = Duration.ofMillis(10);

    /** The system reports its load in coarse steps, so a shorter look would tell nothing. */
    private static final int TICKS_PER_LOOK = 20;

    private static final double IDLE_BELOW = 0.85;
    private static final double SATURATED_ABOVE = 0.95;

    private final int fewest;
    private final int most;
    private final DoubleSupplier load;
    private final Map<Thread, Long> startedAt = new ConcurrentHashMap<>();
    private final Thread governor = new Thread(this::govern, "http-governor");
    private final ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private volatile boolean resting;

    /**
     * Starts with the fewest threads.
     *
     * @param load how busy the processors have been since it was last asked, from 0 to 1
     */
    Workers(int fewest, int most, int queue, ThreadFactory threads, DoubleSupplier load) {
        super(
                Math.min(fewest, most),
                Math.min(fewest, most),
                1,
                TimeUnit.MINUTES,
                new LinkedBlockingQueue<>(queue),
                threads);
        this.fewest = getCorePoolSize();
        this.most = most;
        this.load = load;
        governor.setDaemon(true);
        governor.start();
    }

    @Override
    public void execute(Runnable request) {
        super.execute(request);
        if (resting) {
            resting = false;
            LockSupport.unpark(governor);
        }
    }

    @Override
    protected void beforeExecute(Thread thread, Runnable request) {
        thread.setContextClassLoader(loader);
        startedAt.put(thread, System.nanoTime());
    }

    @Override
    protected void afterExecute(Runnable request, @Nullable Throwable thrown) {
        startedAt.remove(Thread.currentThread());
    }

    private void govern() {
        int running = fewest;
        while (!isShutdown()) {
            resting = true;
            if (getQueue().isEmpty() && startedAt.isEmpty()) {
                LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
            }
            resting = false;
            int backlogged = 0;
            for (int tick = 0; tick < TICKS_PER_LOOK; tick++) {
                backlogged += getQueue().isEmpty() ? 0 : 1;
                resize(Math.min(most, running + stuck()));
                LockSupport.parkNanos(TICK.toNanos());
            }
            double busy = load.getAsDouble();
            if (busy > SATURATED_ABOVE) {
                running = Math.max(fewest, running - 1 - running / 8);
            } else if (busy < IDLE_BELOW && backlogged > TICKS_PER_LOOK / 4) {
                running = Math.min(most, running + 1 + running / 2);
            }
        }
    }

    private int stuck() {
        long since = System.nanoTime() - STUCK.toNanos();
        return (int)
                startedAt.values().stream().filter(start -> start - since < 0).count();
    }

    /** The pool insists that its core size never exceeds its maximum. */
    private void resize(int size) {
        if (size > getMaximumPoolSize()) {
            setMaximumPoolSize(size);
            setCorePoolSize(size);
        } else if (size < getMaximumPoolSize()) {
            setCorePoolSize(size);
            setMaximumPoolSize(size);
        }
    }
}
