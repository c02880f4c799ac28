package dev.semel.testdb;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Supplier;
import javax.sql.DataSource;

/** Real JDBC transactions that a thread's connections join, as they join a JTA transaction in a container. */
@SuppressWarnings("ThreadLocalUsage")
public final class JoiningSource {
    private final ThreadLocal<Connection> current = new ThreadLocal<>();
    private final DataSource pool;

    public JoiningSource(DataSource pool) {
        this.pool = pool;
    }

    /** Supports {@code getConnection()} alone. */
    public DataSource source() {
        return proxy(DataSource.class, (self, method, arguments) -> lend());
    }

    /** Commits if the work returns. The pool must roll back a connection that is handed back uncommitted. */
    public <T> T inTransaction(Supplier<T> work) {
        try (Connection connection = pool.getConnection()) {
            connection.setAutoCommit(false);
            current.set(connection);
            T result = work.get();
            connection.commit();
            return result;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        } finally {
            current.remove();
        }
    }

    private Connection lend() throws SQLException {
        Connection joined = current.get();
        if (joined == null) {
            return pool.getConnection();
        }
        return proxy(Connection.class, (self, method, arguments) -> {
            try {
                return method.getName().equals("close") ? true : method.invoke(joined, arguments);
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
            }
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(JoiningSource.class.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
