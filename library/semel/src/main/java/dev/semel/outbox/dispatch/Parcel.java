package dev.semel.outbox.dispatch;

import dev.semel.outbox.OutboxEvent;
import java.time.Duration;

/**
 * A message on its way to one destination.
 *
 * @param fresh whether it lies beyond the destination's position, and so has no delivery row yet
 * @param held whether it must wait behind an unfinished delivery of its aggregate
 * @param attempts how many were made before this round
 * @param redrivenAfter how many of those were made before the latest redrive
 * @param occurredNanos when the event occurred, on the scale of {@link System#nanoTime()}
 */
record Parcel(
        long position,
        long seq,
        boolean fresh,
        boolean held,
        int attempts,
        int redrivenAfter,
        long occurredNanos,
        OutboxEvent event) {

    /** The unit of order. */
    record Aggregate(String tenant, String type, String id) {}

    Aggregate aggregate() {
        return new Aggregate(event.tenant(), event.aggregateType(), event.aggregateId());
    }

    Duration age() {
        return Duration.ofNanos(Math.max(0, System.nanoTime() - occurredNanos));
    }
}
