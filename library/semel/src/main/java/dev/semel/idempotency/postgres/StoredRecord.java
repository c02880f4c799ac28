package dev.semel.idempotency.postgres;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one use of a key, without the stored result.
 *
 * @param commandId joins the record to its audit entries and events
 */
public record StoredRecord(
        UUID commandId,
        String tenant,
        String caller,
        String scope,
        String key,
        Status status,
        @Nullable Integer responseCode,
        @Nullable String resourceId,
        Instant createdAt,
        @Nullable Instant completedAt,
        Instant expiresAt) {

    /** Only an autonomous command is ever seen in progress: a joined one is invisible until it commits. */
    public enum Status {
        IN_PROGRESS,
        COMPLETED
    }
}
