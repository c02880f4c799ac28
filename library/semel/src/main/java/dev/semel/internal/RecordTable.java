package dev.semel.internal;

import dev.semel.idempotency.Fingerprint;
import dev.semel.idempotency.IdempotencyContext;
import dev.semel.idempotency.IdempotencyStore;
import dev.semel.idempotency.Payload;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/**
 * The statements of a store on {@code semel_idempotency_record}. The stores differ only in how they lock and remove a
 * stale row.
 */
public abstract class RecordTable implements IdempotencyStore {
    /**
     * A new row is given a little more than its ttl. A command that ends within the margin then leaves the indexed
     * expiry as it is, and its completion touches no index.
     */
    private static final Duration EXPIRY_MARGIN = Duration.ofMillis(200);

    private static final String INSERT = """
            insert into semel_idempotency_record (id, command_id, created_at, expires_at, lease_until, status,
                                                  tenant, caller, scope, idempotency_key, fingerprint)
            select ?, ?, statement_timestamp(), statement_timestamp() + make_interval(secs => ?),
                   statement_timestamp() + make_interval(secs => ?), 'IN_PROGRESS', ?, ?, ?, ?, ?
            %s
            on conflict do nothing""";

    /**
     * A replay reads and does nothing else. A missing row cannot be locked, so it is inserted; the try-lock tells a
     * duplicate that someone else is doing so, where the unique key would make it block.
     */
    private static final String CLAIM =
            """
            with found as (
                select completed_at, fingerprint, response_code, resource_id, result,
                       case when completed_at is null
                            then lease_until <= statement_timestamp()
                                 and (fingerprint = ? or expires_at <= statement_timestamp())
                            else expires_at <= statement_timestamp() end as stale
                from semel_idempotency_record where id = ?
            ), attempt as materialized (
                select case when (select not stale from found) then false
                            else pg_try_advisory_xact_lock(?) end as locked
            ), claimed as (%s returning true)
            select exists (select from claimed) as acquired, locked, stale, statement_timestamp() as now,
                   completed_at, fingerprint, response_code, resource_id, result
            from attempt left join found on true
            """.formatted(INSERT.formatted("from attempt where locked and not exists (select from found)"));

    private static final String CLAIM_ABSENT = INSERT.formatted("""
            where case when exists (select from semel_idempotency_record where id = ?) then false
                       else pg_try_advisory_xact_lock(?) end""");

    private static final String FIND = """
            select completed_at, fingerprint, response_code, resource_id, result from semel_idempotency_record
            where id = ? and completed_at is not null and expires_at > statement_timestamp()
            """;

    private static final String EXTEND = """
            update semel_idempotency_record set lease_until = clock_timestamp() + make_interval(secs => ?)
            where id = ? and command_id = ? and completed_at is null
            """;

    private static final String COMPLETE = """
            update semel_idempotency_record
            set status = 'COMPLETED', completed_at = clock_timestamp(), response_code = ?::smallint, resource_id = ?,
                result = ?, expires_at = greatest(expires_at, clock_timestamp() + make_interval(secs => ?))
            where id = ? and command_id = ? and completed_at is null
            """;

    private static final String RELEASE = """
            delete from semel_idempotency_record where id = ? and command_id = ? and completed_at is null
            """;

    private static final String PURGE = """
            delete from semel_idempotency_record where ctid = any (array(
                select ctid from semel_idempotency_record
                where expires_at <= statement_timestamp()
                  and (completed_at is not null or lease_until <= statement_timestamp())
                order by expires_at limit ? for update skip locked))
            """;

    private final Database database;

    protected RecordTable(Database database) {
        this.database = database;
    }

    /** Locks the row pessimistically, and removes it if it is still stale at the database's time {@code now}. */
    protected abstract void evict(UUID id, Instant now);

    /** What one run of the claim statement saw. With {@code staleAt}, a stale row is in the way. */
    private record Probe(Claim claim, Optional<Instant> staleAt) {}

    @Override
    public Claim claim(IdempotencyContext context, String leaseId) {
        Probe probe = probe(context, leaseId);
        if (probe.staleAt.isEmpty()) {
            return probe.claim;
        }
        evict(context.recordKey().id(), probe.staleAt.get());
        return probe(context, leaseId).claim;
    }

    /** Takes the key if it has no row and nobody is inserting one. Cheaper than a claim, and says nothing more. */
    public boolean claimIfAbsent(IdempotencyContext context, String leaseId) {
        UUID id = context.recordKey().id();
        List<Object> arguments = newRow(context, leaseId);
        Collections.addAll(arguments, id, id.getLeastSignificantBits());
        return byId(sql -> sql.update(CLAIM_ABSENT, arguments.toArray())) == 1;
    }

    private Probe probe(IdempotencyContext context, String leaseId) {
        UUID id = context.recordKey().id();
        List<Object> arguments = newRow(context, leaseId);
        arguments.addAll(0, List.of(context.fingerprint().bytes(), id, id.getLeastSignificantBits()));
        return byId(sql -> sql.first(CLAIM, RecordTable::readProbe, arguments.toArray()))
                .orElseThrow();
    }

    private static List<Object> newRow(IdempotencyContext context, String leaseId) {
        return new ArrayList<>(List.of(
                context.recordKey().id(),
                UUID.fromString(leaseId),
                context.ttl().plus(EXPIRY_MARGIN),
                context.lease(),
                context.tenant(),
                context.caller(),
                context.scope(),
                context.key(),
                context.fingerprint().bytes()));
    }

    private static Probe readProbe(ResultSet row) throws SQLException {
        if (row.getBoolean("acquired")) {
            return new Probe(new Acquired(), Optional.empty());
        }
        byte[] fingerprint = row.getBytes("fingerprint");
        if (fingerprint == null || row.getBoolean("stale")) {
            boolean evict = fingerprint != null && row.getBoolean("locked");
            return new Probe(new Held(null), evict ? Optional.of(Sql.instant(row, "now")) : Optional.empty());
        }
        boolean running = row.getBytes("completed_at") == null;
        return new Probe(running ? new Held(new Fingerprint(fingerprint)) : readCompleted(row), Optional.empty());
    }

    /** The key's result, if it has one that has not expired. Cheaper than a claim, and takes nothing. */
    public Optional<Completed> find(IdempotencyContext context) {
        return byId(sql ->
                sql.first(FIND, RecordTable::readCompleted, context.recordKey().id()));
    }

    private static Completed readCompleted(ResultSet row) throws SQLException {
        return new Completed(
                new Fingerprint(row.getBytes("fingerprint")),
                new Payload(
                        row.getBytes("result"),
                        row.getObject("response_code", Integer.class),
                        row.getString("resource_id")),
                Sql.instant(row, "completed_at"));
    }

    @Override
    public boolean extend(IdempotencyContext context, String leaseId) {
        return byId(sql ->
                        sql.update(EXTEND, context.lease(), context.recordKey().id(), UUID.fromString(leaseId)))
                == 1;
    }

    @Override
    public boolean complete(IdempotencyContext context, String leaseId, Payload payload) {
        return database.call(completion(context, leaseId, payload)::run) == 1;
    }

    /** Changes one row, or none if the lease no longer holds the key. */
    static Statement completion(IdempotencyContext context, String leaseId, Payload payload) {
        return new Statement(
                COMPLETE,
                payload.responseCode(),
                payload.resourceId(),
                payload.bytes(),
                context.ttl(),
                context.recordKey().id(),
                UUID.fromString(leaseId));
    }

    @Override
    public void release(IdempotencyContext context, String leaseId) {
        byId(sql -> sql.update(RELEASE, context.recordKey().id(), UUID.fromString(leaseId)));
    }

    private <T> T byId(Function<Sql, T> work) {
        return database.call(sql -> work.apply(sql.keepingPlans()));
    }

    @Override
    public int purge(int limit) {
        return database.call(sql -> sql.update(PURGE, limit));
    }
}
