package dev.semel.audit.attempts;

import java.time.Instant;

/** How many of a tenant's commands ended in each way, in the interval that begins at {@code start}. */
public record CommandCounts(Instant start, long executed, long replayed, long inFlight, long mismatched, long failed) {}
