package dev.semel.audit;

import dev.semel.internal.Container;
import dev.semel.internal.Settings;
import dev.semel.internal.Started;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import java.time.Duration;
import org.eclipse.microprofile.metrics.Metadata;
import org.eclipse.microprofile.metrics.MetricRegistry;
import org.eclipse.microprofile.metrics.MetricUnits;

/** The audit trail in a container: the injectable {@link AuditTrail}, sealing, the log of heads, and retention. */
@ApplicationScoped
class Auditing {
    private static final Duration RETENTION_INTERVAL = Duration.ofMinutes(10);

    private final HeadLog heads = new HeadLog();

    @Inject
    Container container;

    @Inject
    MetricRegistry metrics;

    /** In {@link System#nanoTime}. It stands still while passes fail, so the gauge grows without asking the database. */
    private volatile long sealedUpTo = System.nanoTime();

    @Produces
    AuditTrail trail() {
        return new AuditTrail(container.database(), new ContainerHost(container));
    }

    void start(@Observes Started started) {
        Settings settings = container.settings();
        Duration sealInterval = positive(settings, "semel.audit.seal.interval", Duration.ofSeconds(1));
        Duration headInterval = positive(settings, "semel.audit.heads.interval", Duration.ofMinutes(1));
        if (settings.text("semel.audit.retention").isPresent()) {
            Retention retention =
                    new Retention(container.database(), positive(settings, "semel.audit.retention", Duration.ZERO));
            container.loop("Audit retention", RETENTION_INTERVAL, retention::pass);
        }
        Sealer sealer = new Sealer(container.database(), heads::note);
        container.loop("Sealing the audit trail", sealInterval, () -> {
            boolean more = sealer.pass();
            sealedUpTo =
                    System.nanoTime() - container.database().call(Sealer::lag).toNanos();
            return more;
        });
        container.loop("Logging audit chain heads", headInterval, () -> {
            heads.flush();
            return false;
        });
        metrics.gauge(
                Metadata.builder()
                        .withName("semel.audit.sealing.lag")
                        .withUnit(MetricUnits.SECONDS)
                        .withDescription("How long ago the audit trail was known to be sealed in full")
                        .build(),
                () -> (System.nanoTime() - sealedUpTo) / 1e9);
    }

    @PreDestroy
    void stop() {
        heads.flush();
    }

    private static Duration positive(Settings settings, String name, Duration fallback) {
        Duration duration = settings.duration(name, fallback);
        if (duration.isZero()) {
            throw Settings.invalid(name, duration.toString(), "longer than zero");
        }
        return duration;
    }
}
