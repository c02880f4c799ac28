package dev.semel.internal;

import dev.semel.DatabaseException;
import dev.semel.SemelException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Function;
import javax.sql.DataSource;

/** Lends a connection for the length of one piece of work. Thread-safe. */
public record Database(DataSource source) {

    /** Runs work in the thread's JTA transaction if it has one, and otherwise commits each statement by itself. */
    public <T> T call(Function<Sql, T> work) {
        try (Connection connection = source.getConnection()) {
            return work.apply(new Sql(connection));
        } catch (SQLException e) {
            throw new DatabaseException(e);
        }
    }

    /** Runs work in the thread's JTA transaction, and refuses to if the connection did not join it. */
    public <T> T joining(Function<Sql, T> work) {
        try (Connection connection = source.getConnection()) {
            if (connection.getAutoCommit()) {
                throw new SemelException(Container.DATA_SOURCE
                        + " must name a JTA data source, but its connection is outside the transaction");
            }
            return work.apply(new Sql(connection));
        } catch (SQLException e) {
            throw new DatabaseException(e);
        }
    }

    /** Runs work in one JDBC transaction. The thread must have no JTA transaction. */
    public <T> T inTransaction(Function<Sql, T> work) {
        try (Connection connection = source.getConnection();
                LocalTransaction transaction = new LocalTransaction(connection)) {
            T result = work.apply(new Sql(connection));
            transaction.commit();
            return result;
        } catch (SQLException e) {
            throw new DatabaseException(e);
        }
    }

    private record LocalTransaction(Connection connection) implements AutoCloseable {
        LocalTransaction(Connection connection) {
            this.connection = connection;
            try {
                connection.setAutoCommit(false);
            } catch (SQLException e) {
                throw new DatabaseException(e);
            }
        }

        void commit() throws SQLException {
            connection.commit();
        }

        /** After a commit the rollback has nothing to undo, and the driver does not send it. */
        @Override
        public void close() throws SQLException {
            connection.rollback();
            connection.setAutoCommit(true);
        }
    }
}
