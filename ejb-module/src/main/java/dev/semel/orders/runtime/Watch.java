package dev.semel.orders.runtime;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Knows whether the database is there, by asking on a connection of its own, so that no command has to validate the
 * one that it borrows. When that connection fails it closes all the others: the pool then discards them, and requests
 * that were waiting on a dead network end at once. Thread-safe.
 */
final class Watch implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Watch.class.getName());

    /** Payara's pool logs several warnings for each connection that it cannot open. */
    private static final Logger POOL_LOG = Logger.getLogger("javax.enterprise.resource.resourceadapter");

    private final Sessions sessions;
    private final Duration patience;
    private final Set<Connection> lent = ConcurrentHashMap.newKeySet();
    private @Nullable Connection probe;
    private @Nullable Level poolLogLevel;
    private boolean closed;
    private volatile @Nullable SQLException outage;

    Watch(Sessions sessions, Duration patience) {
        this.sessions = sessions;
        this.patience = patience;
    }

    /** As of the last check. */
    boolean isUp() {
        return outage == null;
    }

    /** A new connection for the pool. During an outage it fails without trying. */
    Connection connect() throws SQLException {
        SQLException known = outage;
        if (known != null) {
            throw new SQLException("The database is down: " + known.getMessage(), "08001");
        }
        try {
            Connection connection = sessions.open();
            lent.add(connection);
            return connection;
        } catch (SQLException e) {
            confirm();
            throw e;
        }
    }

    /** Checks now, unless the database is known to be down. */
    boolean confirm() {
        if (!isUp()) {
            return false;
        }
        synchronized (this) {
            return isUp() && check();
        }
    }

    /** Asks the database, and records the answer. */
    synchronized boolean check() {
        if (closed) {
            return false;
        }
        lent.removeIf(Watch::isClosed);
        try {
            if (probe == null) {
                probe = sessions.open();
                probe.setNetworkTimeout(Runnable::run, (int) patience.toMillis());
            }
            try (Statement statement = probe.createStatement()) {
                statement.execute("select 1");
            }
            if (endOutage()) {
                LOG.info("The database answers again");
            }
        } catch (SQLException e) {
            beginOutage(e);
        }
        return isUp();
    }

    @Override
    public synchronized void close() {
        closed = true;
        endOutage();
        dropProbe();
    }

    private void beginOutage(SQLException cause) {
        if (isUp()) {
            LOG.warning(() -> "The database does not answer, so requests get 503 until it does: " + cause.getMessage());
            poolLogLevel = POOL_LOG.getLevel();
            POOL_LOG.setLevel(Level.OFF);
        }
        outage = cause;
        dropProbe();
        lent.forEach(Watch::abort);
    }

    private boolean endOutage() {
        if (isUp()) {
            return false;
        }
        outage = null;
        POOL_LOG.setLevel(poolLogLevel);
        return true;
    }

    private void dropProbe() {
        if (probe != null) {
            abort(probe);
            probe = null;
        }
    }

    private static void abort(Connection connection) {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException e) {
            LOG.log(Level.FINE, "A connection could not be closed", e);
        }
    }

    private static boolean isClosed(Connection connection) {
        try {
            return connection.isClosed();
        } catch (SQLException e) {
            return true;
        }
    }
}
