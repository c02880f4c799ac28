package dev.semel.internal;

import dev.semel.DatabaseException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGStatement;

/**
 * Statements on one connection, which it neither commits nor closes. An {@link Instant} binds as {@code timestamptz},
 * a {@link Duration} as seconds for {@code make_interval(secs => ?)}, and the rest as the driver binds it.
 *
 * @param keepsPlans whether the server may settle on one plan for a statement that it sees often. That plan knows no
 *     argument, so it can read a whole table for a search that an index would answer. By default each run is planned.
 */
public record Sql(Connection connection, boolean keepsPlans) {
    public Sql(Connection connection) {
        this(connection, false);
    }

    /** For frequent statements whose best plan does not depend on their arguments. */
    public Sql keepingPlans() {
        return new Sql(connection, true);
    }

    /** Reads the current row. */
    @FunctionalInterface
    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** An argument that binds itself. */
    @FunctionalInterface
    interface Binding {
        void bind(PreparedStatement statement, int index) throws SQLException;
    }

    /** Runs a statement that returns no rows, and counts those it changed. */
    public int update(String sql, @Nullable Object... arguments) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, arguments);
            return statement.executeUpdate();
        } catch (SQLException e) {
            throw new DatabaseException(e);
        }
    }

    /** Runs statements, separated by semicolons, in one round trip, and ignores what they return. */
    void execute(String sql, @Nullable Object[] arguments) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, arguments);
            statement.execute();
        } catch (SQLException e) {
            throw new DatabaseException(e);
        }
    }

    /** Reads every row into memory, so the statement should have a limit. */
    public <T> List<T> list(String sql, Row<T> row, @Nullable Object... arguments) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, arguments);
            try (ResultSet rows = statement.executeQuery()) {
                List<T> values = new ArrayList<>();
                while (rows.next()) {
                    values.add(row.read(rows));
                }
                return values;
            }
        } catch (SQLException e) {
            throw new DatabaseException(e);
        }
    }

    public <T> Optional<T> first(String sql, Row<T> row, @Nullable Object... arguments) {
        List<T> values = list(sql, row, arguments);
        return values.isEmpty() ? Optional.empty() : Optional.of(values.get(0));
    }

    /** Reads a {@code timestamptz} column that is never null. */
    public static Instant instant(ResultSet row, String column) throws SQLException {
        return row.getObject(column, OffsetDateTime.class).toInstant();
    }

    private void bind(PreparedStatement statement, @Nullable Object[] arguments) throws SQLException {
        if (!keepsPlans && statement.isWrapperFor(PGStatement.class)) {
            statement.unwrap(PGStatement.class).setPrepareThreshold(0);
        }
        for (int i = 0; i < arguments.length; i++) {
            Object argument = arguments[i];
            if (argument instanceof String text) {
                statement.setString(i + 1, text);
            } else if (argument instanceof Binding binding) {
                binding.bind(statement, i + 1);
            } else if (argument instanceof Instant instant) {
                statement.setObject(i + 1, instant.atOffset(ZoneOffset.UTC));
            } else if (argument instanceof Duration duration) {
                statement.setDouble(i + 1, duration.getSeconds() + duration.getNano() / 1e9);
            } else {
                statement.setObject(i + 1, argument);
            }
        }
    }
}
