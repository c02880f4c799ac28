package dev.semel.audit.attempts;

import dev.semel.audit.attempts.Attempt.Outcome;
import dev.semel.audit.attempts.Tally.Subject;
import dev.semel.idempotency.FailurePhase;
import dev.semel.idempotency.IdempotencyContext;
import dev.semel.idempotency.IdempotencyLifecycleListener;
import dev.semel.idempotency.Payload;
import dev.semel.idempotency.container.KeyReused;
import dev.semel.internal.Container;
import dev.semel.internal.Started;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import org.eclipse.microprofile.metrics.Metadata;
import org.eclipse.microprofile.metrics.MetricRegistry;
import org.jspecify.annotations.Nullable;

/** Feeds the {@link Recorder} in a container. No callback touches the database. */
@ApplicationScoped
class AttemptListener implements IdempotencyLifecycleListener {
    private static final Duration FLUSH_INTERVAL = Duration.ofSeconds(1);
    private static final Duration PURGE_INTERVAL = Duration.ofMinutes(1);

    @Inject
    Container container;

    @Inject
    MetricRegistry metrics;

    private Recorder recorder;
    private Duration retention;

    @PostConstruct
    void open() {
        recorder = new Recorder(container.database());
        retention = container.settings().duration("semel.audit.attempts.retention", Duration.ofDays(7));
    }

    @Produces
    Attempts attempts() {
        return new Attempts(container.database().source());
    }

    void start(@Observes Started started) {
        container.loop("Purging old attempts", PURGE_INTERVAL, () -> recorder.purge(retention));
        container.loop("Recording attempts", FLUSH_INTERVAL, () -> {
            recorder.flush();
            return false;
        });
        metrics.gauge(
                Metadata.builder()
                        .withName("semel.audit.attempts.dropped")
                        .withDescription("Attempts that this node has not kept, for want of room or of the database")
                        .build(),
                recorder::dropped);
    }

    @Override
    public void onCompleted(IdempotencyContext ctx, String leaseId, Payload payload) {
        if (!retention.isZero()) {
            recorder.executed(ctx.tenant());
        }
    }

    @Override
    public void onFailed(IdempotencyContext ctx, String leaseId, Throwable cause, FailurePhase phase) {
        note(ctx, Outcome.FAILED, phase.name(), cause.getClass().getName());
    }

    @Override
    public void onDuplicate(IdempotencyContext ctx, Payload payload, Instant completedAt) {
        note(ctx, Outcome.REPLAYED, null, null);
    }

    @Override
    public void onInFlight(IdempotencyContext ctx, Duration retryAfter) {
        note(ctx, Outcome.IN_FLIGHT, null, null);
    }

    void onMismatch(@Observes KeyReused reused) {
        note(reused.context(), Outcome.MISMATCHED, null, null);
    }

    private void note(IdempotencyContext ctx, Outcome outcome, @Nullable String phase, @Nullable String error) {
        if (!retention.isZero()) {
            recorder.attempted(
                    new Subject(ctx.tenant(), ctx.caller(), ctx.scope(), ctx.key(), outcome, phase, error),
                    ctx.requestId());
        }
    }
}
