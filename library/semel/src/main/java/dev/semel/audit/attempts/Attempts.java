package dev.semel.audit.attempts;

import dev.semel.SemelException;
import dev.semel.internal.Database;
import dev.semel.internal.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Reads attempts and counts. They appear about a second late, and a crash or a flood loses some: use them to explain,
 * never to decide. Inject it in a container, or construct it in plain Java. Thread-safe.
 */
public final class Attempts {
    /** The most attempts that a look-up returns. */
    public static final int MAX_ATTEMPTS = 500;

    private static final int MAX_BUCKETS = 1_000;

    private static final String BY_KEY = """
            select * from (select * from semel_attempt
                           where tenant = ? and idempotency_key = ? and caller = coalesce(?, caller)
                           order by occurred_at desc limit 500) as latest
            order by occurred_at, seq
            """;

    private static final String BY_REQUEST = """
            select * from (select * from semel_attempt
                           where tenant = ? and request_id = ? and caller = coalesce(?, caller)
                           order by occurred_at desc limit 500) as latest
            order by occurred_at, seq
            """;

    private static final String COUNTS = """
            select bucket, sum(executed) as executed, sum(replayed) as replayed, sum(in_flight) as in_flight,
                   sum(mismatched) as mismatched, sum(failed) as failed
            from (select make_interval(secs => ?) as width) as asked,
                 generate_series(0, ? - 1) as back,
                 lateral (select date_bin(width, now(), 'epoch') - back * width as bucket) as placed
            left join lateral (select * from semel_command_count
                               where tenant = ? and start >= bucket and start < bucket + width offset 0) as counted on true
            group by bucket order by bucket
            """;

    private final Database database;

    public Attempts(DataSource source) {
        this.database = new Database(source);
    }

    /**
     * The latest attempts under a key, oldest first.
     *
     * @param caller only this caller's, or null for everyone's
     */
    public List<Attempt> byKey(String tenant, String key, @Nullable String caller) {
        return find(BY_KEY, tenant, key, caller);
    }

    /** As {@link #byKey}, for a request id. */
    public List<Attempt> byRequestId(String tenant, String requestId, @Nullable String caller) {
        return find(BY_REQUEST, tenant, requestId, caller);
    }

    /**
     * Counts for consecutive intervals, oldest first and empty ones included. The last is the one now running.
     *
     * @param bucket the intervals' length: a multiple of ten seconds, up to a day
     * @param buckets how many, up to 1,000
     * @throws SemelException if either is out of range
     */
    public List<CommandCounts> counts(String tenant, Duration bucket, int buckets) {
        if (!isBucket(bucket)) {
            throw new SemelException("bucket must be a multiple of ten seconds, from PT10S to PT24H");
        }
        if (buckets < 1 || buckets > MAX_BUCKETS) {
            throw new SemelException("buckets must be 1 to " + MAX_BUCKETS);
        }
        return database.call(sql -> sql.list(COUNTS, Attempts::readCounts, bucket, buckets, tenant));
    }

    /** Whether {@link #counts} can count in intervals of this length. */
    public static boolean isBucket(Duration length) {
        long seconds = length.getSeconds();
        return seconds >= 10 && seconds <= Duration.ofDays(1).toSeconds() && seconds % 10 == 0 && length.getNano() == 0;
    }

    private List<Attempt> find(String statement, String tenant, String value, @Nullable String caller) {
        return value.indexOf('\0') >= 0
                ? List.of()
                : database.call(sql -> sql.list(statement, Attempts::read, tenant, value, caller));
    }

    private static Attempt read(ResultSet row) throws SQLException {
        return new Attempt(
                Sql.instant(row, "occurred_at"),
                row.getString("caller"),
                row.getString("scope"),
                row.getString("idempotency_key"),
                row.getString("request_id"),
                Attempt.Outcome.valueOf(row.getString("outcome")),
                row.getString("phase"),
                row.getString("error"),
                row.getLong("count"));
    }

    private static CommandCounts readCounts(ResultSet row) throws SQLException {
        return new CommandCounts(
                Sql.instant(row, "bucket"),
                row.getLong("executed"),
                row.getLong("replayed"),
                row.getLong("in_flight"),
                row.getLong("mismatched"),
                row.getLong("failed"));
    }
}
