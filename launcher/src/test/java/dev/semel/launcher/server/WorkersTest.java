package dev.semel.launcher.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WorkersTest {
    private static final int FEWEST = 2;
    private static final int MOST = 12;
    private static final int QUEUE = 20;

    private volatile double load = 1;
    private final Workers workers = new Workers(FEWEST, MOST, QUEUE, Executors.defaultThreadFactory(), () -> load);
    private final Semaphore gate = new Semaphore(0);
    private final AtomicInteger started = new AtomicInteger();

    @AfterEach
    void stop() {
        workers.shutdown();
        gate.release(MOST + QUEUE);
    }

    @Test
    void requestsThatWaitHoldUpNobodyEvenWhenTheProcessorsAreBusy() {
        block(MOST - 1);

        AtomicInteger served = new AtomicInteger();
        workers.execute(served::incrementAndGet);

        await().until(() -> served.get() == 1);
    }

    @Test
    void pastTheMostThreadsRequestsQueueAndPastTheQueueTheyAreRefused() {
        block(MOST);
        await().until(() -> started.get() == MOST);
        block(QUEUE);

        assertThatThrownBy(() -> block(1)).isInstanceOf(RejectedExecutionException.class);
        await().during(Duration.ofMillis(300)).until(() -> started.get() == MOST);

        gate.release(MOST + QUEUE);
        await().until(() -> started.get() == MOST + QUEUE && workers.getPoolSize() == FEWEST);
    }

    @Test
    void aBacklogGetsMoreThreadsWhileTheProcessorsIdleAndFewerOnceTheyAreBusy() {
        load = 0.3;
        for (int client = 0; client < QUEUE; client++) {
            askAgainAndAgain();
        }
        await().until(() -> workers.getPoolSize() == MOST);

        load = 1;
        await().until(() -> workers.getPoolSize() == FEWEST);
        assertThat(workers.getQueue()).isNotEmpty();
    }

    private void block(int requests) {
        for (int i = 0; i < requests; i++) {
            workers.execute(() -> {
                started.incrementAndGet();
                gate.acquireUninterruptibly();
            });
        }
    }

    /** Each request waits for a moment, as for a database that is far away. */
    private void askAgainAndAgain() {
        workers.execute(() -> {
            LockSupport.parkNanos(Duration.ofMillis(1).toNanos());
            if (!workers.isShutdown()) {
                askAgainAndAgain();
            }
        });
    }
}
