package dev.semel.orders.runtime;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.postgresql.Driver;
import org.postgresql.PGConnection;
import org.postgresql.ds.PGSimpleDataSource;

/** Opens connections that are ready for use, directly or through a pooler. All that it costs is paid on connecting. */
final class Sessions {
    /** Two nodes that alter one role at once would make one of them fail. */
    private static final String SET_FOR_ROLE = """
            do $$ begin
                perform pg_advisory_xact_lock(hashtext('semel'), hashtext('role'));
                execute format('alter role session_user in database %%I set %s = %d', current_database());
            end $$
            """;

    private final PGSimpleDataSource driver;
    private final boolean urlChoosesThreshold;
    private final Map<String, Duration> timeouts;
    private final Duration socketTimeout;

    Sessions(DatabaseSettings settings) {
        driver = settings.driver();
        urlChoosesThreshold = Driver.parseURL(driver.getUrl(), new Properties()).containsKey("prepareThreshold");
        timeouts = settings.serverTimeouts().entrySet().stream()
                .filter(timeout -> !timeout.getValue().isZero())
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
        socketTimeout = settings.socketTimeout();
    }

    Connection open() throws SQLException {
        return open(socketTimeout, false);
    }

    /** Unpooled connections on which a statement may take as long as it needs, unless a pooler lends them. */
    DataSource patient() {
        return new PGSimpleDataSource() {
            private static final long serialVersionUID = 1L;

            @Override
            public Connection getConnection(String user, String password) throws SQLException {
                return open(Duration.ZERO, true);
            }
        };
    }

    /**
     * A pooler gives each transaction any of its server connections, and drops or refuses start-up options. So there
     * the timeouts become the role's defaults in this database, which every new server connection reads.
     */
    void setRoleDefaultsIfPooled() throws SQLException {
        try (Connection connection = open();
                Statement statement = connection.createStatement()) {
            if (isPooled(connection)) {
                for (Map.Entry<String, Duration> timeout : timeouts.entrySet()) {
                    statement.execute(SET_FOR_ROLE.formatted(
                            timeout.getKey(), timeout.getValue().toMillis()));
                }
            }
        }
    }

    private Connection open(Duration silence, boolean patient) throws SQLException {
        Connection connection = driver.getConnection();
        try {
            boolean pooled = isPooled(connection);
            if (pooled && !urlChoosesThreshold) {
                connection.unwrap(PGConnection.class).setPrepareThreshold(0);
            }
            // Through a pooler this reaches one server connection, which may be older than the role's defaults.
            setTimeouts(connection, patient && !pooled);
            connection.setNetworkTimeout(Runnable::run, (int) silence.toMillis());
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private void setTimeouts(Connection connection, boolean unlimited) throws SQLException {
        StringJoiner commands = new StringJoiner(";");
        timeouts.forEach((name, timeout) -> commands.add("set " + name + " = " + (unlimited ? 0 : timeout.toMillis())));
        try (Statement statement = connection.createStatement()) {
            statement.execute(commands.toString());
        }
    }

    /** A pooler makes up the process id that it announces at login. */
    private static boolean isPooled(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("select pg_backend_pid()")) {
            row.next();
            return row.getInt(1) != connection.unwrap(PGConnection.class).getBackendPID();
        }
    }
}
