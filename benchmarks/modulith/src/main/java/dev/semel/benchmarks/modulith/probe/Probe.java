package dev.semel.benchmarks.modulith.probe;

import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;

/** Publishes events and times their handling on one JVM's clock. A round fails unless each event arrives once. */
public final class Probe {
    private static final long LIMIT_MINUTES = 5;

    /** What is measured. */
    public interface Application {
        /** Commits one transaction with the events numbered from {@code first}. */
        void publish(int first, int count) throws Exception;

        /** Sets the number that tunes this side: events to a transaction, or worker threads. */
        void tune(int value);

        /** Whether the database knows that every event was handled. */
        boolean isSettled();

        /** Whether other background work has ended too, so that it cannot slow the next round. */
        default boolean isIdle() {
            return true;
        }
    }

    private record Round(AtomicLongArray handledAt, CountDownLatch left) {
        Round(int count) {
            this(new AtomicLongArray(count), new CountDownLatch(count));
        }
    }

    private final Application application;
    private final AtomicInteger repeats = new AtomicInteger();
    private volatile Round round = new Round(0);

    public Probe(Application application) {
        this.application = application;
    }

    /** All that the handlers do. */
    public void handled(int number) {
        Round current = round;
        if (current.handledAt().compareAndSet(number, 0, System.nanoTime())) {
            current.left().countDown();
        } else {
            repeats.incrementAndGet();
        }
    }

    /** Answers {@code /drain/<events>/<tuning>} or {@code /latency/<events>/<pause in ms>} with nanoseconds. */
    public String answer(String path) throws Exception {
        String[] parts = path.split("/", -1);
        int count = Integer.parseInt(parts[2]);
        int value = Integer.parseInt(parts[3]);
        if (parts[1].equals("latency")) {
            return latency(count, value);
        }
        application.tune(value);
        return drain(count, () -> {
            application.publish(0, count);
            return System.nanoTime();
        });
    }

    /** From the time that {@code backlog} answers, or the first handler's start if earlier, until all is settled. */
    public String drain(int count, Callable<Long> backlog) throws Exception {
        round = new Round(count);
        long committed = backlog.call();
        long settled = finish();
        long first = IntStream.range(0, count)
                .mapToLong(round.handledAt()::get)
                .min()
                .orElseThrow();
        return Long.toString(settled - Math.min(committed, first));
    }

    /** Two times for each event's handler: since its commit returned, and since its transaction began. */
    private String latency(int count, int pauseMillis) throws Exception {
        round = new Round(count);
        long[] begun = new long[count];
        long[] committed = new long[count];
        for (int i = 0; i < count; i++) {
            Thread.sleep(pauseMillis);
            begun[i] = System.nanoTime();
            application.publish(i, 1);
            committed[i] = System.nanoTime();
        }
        finish();
        StringJoiner times = new StringJoiner(" ");
        for (int i = 0; i < count; i++) {
            long handled = round.handledAt().get(i);
            times.add((handled - committed[i]) + " " + (handled - begun[i]));
        }
        return times.toString();
    }

    private long finish() throws Exception {
        await(() -> round.left().await(1, TimeUnit.SECONDS), "Events are missing");
        await(application::isSettled, "Handled events stay outstanding");
        long settled = System.nanoTime();
        await(application::isIdle, "Background work does not end");
        if (repeats.get() > 0) {
            throw new IllegalStateException(repeats + " events were handled again");
        }
        return settled;
    }

    private static void await(Callable<Boolean> condition, String otherwise) throws Exception {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(LIMIT_MINUTES);
        while (!condition.call()) {
            if (System.nanoTime() - deadline > 0) {
                throw new IllegalStateException(otherwise);
            }
            Thread.sleep(2);
        }
    }
}
