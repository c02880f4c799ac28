package dev.semel.orders.runtime;

import jakarta.transaction.TransactionManager;
import java.beans.Expression;
import java.lang.reflect.Field;
import java.sql.Connection;
import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/**
 * Sets the limits that an application cannot otherwise take from a setting: a data source definition wants its pool's
 * size as a constant, and the transaction timeout belongs to the server. It reaches into Payara 6 and 7 by name.
 */
final class PayaraLimits {
    private PayaraLimits() {}

    /** Sizes the pool that lent this connection. */
    static void setPool(Connection borrowed, int size, Duration wait) throws Exception {
        Object listener = read(call(borrowed, "getManagedConnection"), "listener");
        Object name = call(call(read(listener, "resource"), "getResourceSpec"), "getPoolInfo");
        Object pool = call(read(listener, "poolMgr"), "getPool", name);
        call(pool, "setMaxPoolSize", size);
        call(read(pool, "ds"), "setMaxSize", size);
        // Every connection is made alike, so any fits any request.
        field(pool, "matchConnections").setBoolean(pool, false);
        field(pool, "maxWaitTime").setInt(pool, (int) wait.toMillis());
    }

    /** Holds for every transaction in the server. */
    static void setTransactionTimeout(TransactionManager facade, Duration timeout) throws Exception {
        Object manager = read(facade, "transactionManager");
        // Otherwise the timer of each finished transaction would stay queued, and wake a thread when it is due.
        ((ScheduledThreadPoolExecutor) read(manager, "scheduledTransactionManagerExecutor"))
                .setRemoveOnCancelPolicy(true);
        call(manager, "setDefaultTransactionTimeout", DatabaseSettings.seconds(timeout));
    }

    private static Object call(Object target, String method, Object... arguments) throws Exception {
        return new Expression(target, method, arguments).getValue();
    }

    private static Object read(Object target, String name) throws ReflectiveOperationException {
        return field(target, name).get(target);
    }

    private static Field field(Object target, String name) throws NoSuchFieldException {
        Field field = target.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
