package dev.semel.outbox.dispatch;

import dev.semel.Origin;
import dev.semel.testdb.JoiningSource;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import javax.sql.DataSource;

/** Handlers' transactions that a test can count, and whose answers it can lose. */
final class ThreadTransactions implements HandlerTransactions {
    /** So many more commits will take effect and then be reported as failed. */
    final AtomicInteger lostAnswers = new AtomicInteger();

    final AtomicInteger commits = new AtomicInteger();
    final ThreadLocal<String> tenant = new ThreadLocal<>();
    final DataSource source;

    private final JoiningSource joining;

    ThreadTransactions(Rig rig) {
        this.joining = new JoiningSource(rig.source);
        this.source = joining.source();
    }

    @Override
    public <T> T run(Supplier<T> work) {
        tenant.set(Origin.bound().orElseThrow().caller().tenant());
        T result = joining.inTransaction(work);
        commits.incrementAndGet();
        if (lostAnswers.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
            throw new IllegalStateException("The connection broke after COMMIT");
        }
        return result;
    }
}
