package dev.semel.idempotency;

import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Records in this JVM's memory, for tests and single processes. A restart forgets every key. */
public final class InMemoryStore implements IdempotencyStore {
    private final Map<RecordKey, Entry> records = new ConcurrentHashMap<>();
    private final Clock clock;

    public InMemoryStore() {
        this(Clock.systemUTC());
    }

    public InMemoryStore(Clock clock) {
        this.clock = clock;
    }

    private record Entry(
            String leaseId,
            Fingerprint fingerprint,
            Instant leaseUntil,
            Instant expiresAt,
            @Nullable Completed result) {

        boolean isLapsed(Instant now) {
            return result == null && !leaseUntil.isAfter(now);
        }

        boolean isExpired(Instant now) {
            return !expiresAt.isAfter(now) && (result != null || isLapsed(now));
        }
    }

    @Override
    public Claim claim(IdempotencyContext context, String leaseId) {
        Instant now = clock.instant();
        Entry fresh =
                new Entry(leaseId, context.fingerprint(), now.plus(context.lease()), now.plus(context.ttl()), null);
        Entry standing = records.merge(
                context.recordKey(),
                fresh,
                (old, next) -> old.isExpired(now) || (old.isLapsed(now) && old.fingerprint.equals(next.fingerprint))
                        ? next
                        : old);
        if (standing.result != null) {
            return standing.result;
        }
        return standing.leaseId.equals(leaseId) ? new Acquired() : new Held(standing.fingerprint);
    }

    @Override
    public boolean extend(IdempotencyContext context, String leaseId) {
        Instant until = clock.instant().plus(context.lease());
        return changeOwn(context, leaseId, own -> new Entry(leaseId, own.fingerprint, until, own.expiresAt, null));
    }

    @Override
    public boolean complete(IdempotencyContext context, String leaseId, Payload payload) {
        Instant now = clock.instant();
        Completed result = new Completed(context.fingerprint(), payload, now);
        return changeOwn(
                context, leaseId, own -> new Entry(leaseId, own.fingerprint, now, now.plus(context.ttl()), result));
    }

    @Override
    public void release(IdempotencyContext context, String leaseId) {
        records.computeIfPresent(context.recordKey(), (key, entry) -> isOwn(entry, leaseId) ? null : entry);
    }

    @Override
    public int purge(int limit) {
        Instant now = clock.instant();
        return records.entrySet().stream()
                .filter(record -> record.getValue().isExpired(now))
                .limit(limit)
                .mapToInt(record -> records.remove(record.getKey(), record.getValue()) ? 1 : 0)
                .sum();
    }

    private boolean changeOwn(IdempotencyContext context, String leaseId, UnaryOperator<Entry> change) {
        while (true) {
            Entry entry = records.get(context.recordKey());
            if (entry == null || !isOwn(entry, leaseId)) {
                return false;
            }
            if (records.replace(context.recordKey(), entry, change.apply(entry))) {
                return true;
            }
        }
    }

    private static boolean isOwn(Entry entry, String leaseId) {
        return entry.result == null && entry.leaseId.equals(leaseId);
    }
}
