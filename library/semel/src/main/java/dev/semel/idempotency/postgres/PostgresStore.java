package dev.semel.idempotency.postgres;

import dev.semel.internal.Database;
import dev.semel.internal.RecordTable;
import java.time.Instant;
import java.util.UUID;
import javax.sql.DataSource;

/**
 * The store for autonomous mode and plain Java. Each call borrows a connection for one statement and commits it, so the
 * data source must be in auto-commit mode and outside any transaction. {@code Migrations.SEMEL} makes the table.
 */
public final class PostgresStore extends RecordTable {

    /** A row that is locked is being completed, renewed or purged, and so is left alone. */
    private static final String EVICT = """
            delete from semel_idempotency_record where id = (
                select id from semel_idempotency_record
                where id = ? and case when completed_at is null then lease_until else expires_at end <= ?
                for update skip locked)
            """;

    private final Database database;

    public PostgresStore(DataSource dataSource) {
        super(new Database(dataSource));
        database = new Database(dataSource);
    }

    @Override
    protected void evict(UUID id, Instant now) {
        database.call(sql -> sql.update(EVICT, id, now));
    }
}
