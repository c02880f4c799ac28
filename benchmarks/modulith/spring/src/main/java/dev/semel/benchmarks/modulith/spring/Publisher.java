package dev.semel.benchmarks.modulith.spring;

import dev.semel.benchmarks.modulith.probe.Probe;
import dev.semel.benchmarks.modulith.spring.Sink.OrderEdited;
import java.util.UUID;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.modulith.events.FailedEventPublications;
import org.springframework.modulith.events.ResubmissionOptions;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

@Component
class Publisher implements Probe.Application {
    private static final int BATCH = 2_000;

    private static final String STORE_FAILED = """
            insert into event_publication
                (id, listener_id, event_type, serialized_event, publication_date, status, completion_attempts)
            select gen_random_uuid(), ?, ?, json_build_object('orderId', gen_random_uuid(), 'number', n, 'actor', 'ada'),
                   clock_timestamp() - interval '1 hour', 'FAILED', 1
            from generate_series(0, ? - 1) as n
            """;

    private static final String SETTLED =
            "select not exists (select from event_publication where completion_date is null)";

    final Probe probe = new Probe(this);

    private final ApplicationContext context;
    private final TransactionTemplate transactions;
    private final JdbcTemplate jdbc;
    private final ThreadPoolTaskExecutor workers;

    Publisher(
            ApplicationContext context,
            TransactionTemplate transactions,
            JdbcTemplate jdbc,
            ThreadPoolTaskExecutor workers) {
        this.context = context;
        this.transactions = transactions;
        this.jdbc = jdbc;
        this.workers = workers;
    }

    /** The commit queues the events in memory, so the drain reads nothing back. */
    @Override
    public void publish(int first, int count) {
        transactions.executeWithoutResult(status -> {
            for (int number = first; number < first + count; number++) {
                context.publishEvent(new OrderEdited(UUID.randomUUID(), number, "ada"));
            }
        });
    }

    /** Drains a backlog that is only in the database, as after an outage. A batch is marked in one transaction. */
    String resubmit(int count) throws Exception {
        FailedEventPublications failed = context.getBean(FailedEventPublications.class);
        return probe.drain(count, () -> {
            jdbc.update(STORE_FAILED, Sink.ID, OrderEdited.class.getName(), count);
            long stored = System.nanoTime();
            for (int submitted = 0; submitted < count; submitted += BATCH) {
                transactions.executeWithoutResult(
                        status -> failed.resubmit(ResubmissionOptions.defaults().withBatchSize(BATCH)));
            }
            return stored;
        });
    }

    @Override
    public void tune(int value) {
        workers.setMaxPoolSize(Math.max(value, workers.getCorePoolSize()));
        workers.setCorePoolSize(value);
        workers.setMaxPoolSize(value);
    }

    @Override
    public boolean isSettled() {
        return Boolean.TRUE.equals(jdbc.queryForObject(SETTLED, Boolean.class));
    }
}
