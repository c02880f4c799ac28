package dev.semel.benchmarks.audit;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import javax.sql.DataSource;

/** A data source that explains each query instead of answering it, so the plans are of the library's own statements. */
final class Explaining {
    private Explaining() {}

    static DataSource into(StringBuilder plan, DataSource real) {
        return proxy(DataSource.class, (self, method, arguments) -> connection(plan, real.getConnection()));
    }

    private static Connection connection(StringBuilder plan, Connection real) {
        return proxy(
                Connection.class,
                (self, method, arguments) -> method.getName().equals("prepareStatement")
                        ? statement(plan, real.prepareStatement("explain (analyze, buffers) " + arguments[0]))
                        : method.invoke(real, arguments));
    }

    private static PreparedStatement statement(StringBuilder plan, PreparedStatement real) {
        return proxy(PreparedStatement.class, (self, method, arguments) -> {
            Object result = method.invoke(real, arguments);
            while (result instanceof ResultSet lines && lines.next()) {
                plan.append(lines.getString(1)).append('\n');
            }
            return result;
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(Explaining.class.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
