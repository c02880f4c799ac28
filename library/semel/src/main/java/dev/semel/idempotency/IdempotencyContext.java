package dev.semel.idempotency;

import dev.semel.Caller;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at a command. Immutable, and safe to log: its text leaves the key out.
 *
 * @param requestId the request that made the attempt, where there is one
 */
public record IdempotencyContext(
        RecordKey recordKey,
        Fingerprint fingerprint,
        Mode mode,
        Durations durations,
        @Nullable String requestId) {

    /** An autonomous attempt with the default durations, as plain Java makes them. */
    public static IdempotencyContext of(Caller caller, String scope, String key, Fingerprint fingerprint) {
        return new IdempotencyContext(
                new RecordKey(caller, scope, key), fingerprint, Mode.AUTONOMOUS, Durations.DEFAULT, null);
    }

    public IdempotencyContext withTtl(Duration ttl) {
        return with(new Durations(ttl, lease(), maxWait()));
    }

    public IdempotencyContext withLease(Duration lease) {
        return with(new Durations(ttl(), lease, maxWait()));
    }

    public IdempotencyContext withMaxWait(Duration maxWait) {
        return with(new Durations(ttl(), lease(), maxWait));
    }

    private IdempotencyContext with(Durations changed) {
        return new IdempotencyContext(recordKey, fingerprint, mode, changed, requestId);
    }

    public String tenant() {
        return recordKey.caller().tenant();
    }

    /** The caller's name. */
    public String caller() {
        return recordKey.caller().name();
    }

    public String scope() {
        return recordKey.scope();
    }

    /** The key as it was sent. */
    public String key() {
        return recordKey.key();
    }

    public Duration ttl() {
        return durations.ttl();
    }

    public Duration lease() {
        return durations.lease();
    }

    public Duration maxWait() {
        return durations.maxWait();
    }

    @Override
    public String toString() {
        return recordKey.toString();
    }
}
