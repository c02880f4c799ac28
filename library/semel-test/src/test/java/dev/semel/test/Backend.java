package dev.semel.test;

import com.zaxxer.hikari.HikariDataSource;
import dev.semel.idempotency.IdempotencyStore;
import dev.semel.idempotency.InMemoryStore;
import dev.semel.idempotency.postgres.PostgresStore;
import dev.semel.schema.Migrations;
import dev.semel.testdb.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;

/** The stores that plain Java has. */
enum Backend {
    MEMORY {
        @Override
        Empty empty() {
            DrivenClock clock = new DrivenClock(Instant.EPOCH);
            return new Empty(new InMemoryStore(clock), clock::advance);
        }
    },
    POSTGRES {
        @Override
        Empty empty() {
            Pool.execute("delete from semel_idempotency_record");
            return new Empty(new PostgresStore(Pool.SOURCE), time -> Pool.execute(TestDatabase.ageRecords(time)));
        }
    };

    /** An empty store, and the way to make time pass for it. */
    record Empty(IdempotencyStore store, Consumer<Duration> elapse) {}

    abstract Empty empty();

    private static final class Pool {
        static final HikariDataSource SOURCE = new HikariDataSource();

        static {
            SOURCE.setDataSource(TestDatabase.create().dataSource());
            SOURCE.setMaximumPoolSize(4);
            Migrations.SEMEL.apply(SOURCE);
        }

        static void execute(String sql) {
            try (Connection connection = SOURCE.getConnection();
                    Statement statement = connection.createStatement()) {
                statement.execute(sql);
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
