package dev.semel.internal;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** As much of a record as it takes to lock it and judge whether it is stale. */
@Entity
@Table(name = "semel_idempotency_record")
public class IdempotencyRecord {
    @Id
    private UUID id;

    @Column(name = "expires_at")
    private OffsetDateTime expiresAt;

    @Column(name = "lease_until")
    private OffsetDateTime leaseUntil;

    @Column(name = "completed_at")
    private @Nullable OffsetDateTime completedAt;

    protected IdempotencyRecord() {}

    boolean isStale(Instant now) {
        return !(completedAt == null ? leaseUntil : expiresAt).toInstant().isAfter(now);
    }
}
