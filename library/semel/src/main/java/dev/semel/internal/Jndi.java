package dev.semel.internal;

import dev.semel.SemelException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Hashtable;
import java.util.Map;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;

/** Looks up what the server provides, and says what to set when it is not there. */
@SuppressWarnings({"BanJNDI", "JdkObsolete"}) // Names come from this library and the operator's settings.
public final class Jndi {
    private static final int OLDEST_POSTGRESQL = 15;

    /**
     * Asks Payara for the view of a data source that it gives to JPA, which joins the thread's transaction. The plain
     * view joins the calling component's, and while an EJB's transaction commits, that EJB is no longer the caller.
     */
    private static final Map<String, String> FOLLOW_THREAD = Map.of("com.sun.enterprise.connectors.jndisuffix", "__pm");

    private Jndi() {}

    public static <T> T lookup(Class<T> type, String name) {
        try {
            return type.cast(InitialContext.doLookup(name));
        } catch (NamingException | ClassCastException e) {
            throw missing(type, name, e);
        }
    }

    private static DataSource followingThread(String name) {
        try {
            Hashtable<String, String> environment = new Hashtable<>(FOLLOW_THREAD);
            Context context = (Context) new InitialContext(environment).lookup("");
            if (name.startsWith("java:") && !name.startsWith("java:global")) {
                // Payara's context for these names ignores the environment, unless it is made with a root that has it.
                context = (Context) context.lookup("java:app")
                        .getClass()
                        .getConstructor(Hashtable.class, context.getClass())
                        .newInstance(environment, context);
            }
            return (DataSource) context.lookup(name);
        } catch (NamingException | ReflectiveOperationException | ClassCastException e) {
            throw missing(DataSource.class, name, e);
        }
    }

    private static SemelException missing(Class<?> type, String name, Exception cause) {
        return new SemelException("The server has no " + type.getSimpleName() + " named " + name, cause);
    }

    /** The data source that a setting names, once it has shown that it reaches PostgreSQL. */
    public static DataSource postgres(Settings settings, String setting) {
        String name = settings.text(setting)
                .orElseThrow(() -> new SemelException("Set " + setting + " to the JNDI name of a data source"));
        DataSource source = followingThread(name);
        try (Connection connection = source.getConnection()) {
            DatabaseMetaData database = connection.getMetaData();
            if (!database.getDatabaseProductName().equals("PostgreSQL")
                    || database.getDatabaseMajorVersion() < OLDEST_POSTGRESQL) {
                throw new SemelException(setting + " names " + name + ", which is " + database.getDatabaseProductName()
                        + " " + database.getDatabaseMajorVersion() + ", but must be PostgreSQL " + OLDEST_POSTGRESQL
                        + " or later");
            }
            return source;
        } catch (SQLException e) {
            throw new SemelException(setting + " names " + name + ", which gave no connection: " + e.getMessage(), e);
        }
    }
}
