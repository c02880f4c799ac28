package dev.semel.internal;

import dev.semel.SemelException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;

/** Looks up what the server provides, and says what to set when it is not there. */
public final class Jndi {
    private static final int OLDEST_POSTGRESQL = 15;

    private Jndi() {}

    @SuppressWarnings("BanJNDI") // Names come from this library and the operator's settings.
    public static <T> T lookup(Class<T> type, String name) {
        try {
            return type.cast(InitialContext.doLookup(name));
        } catch (NamingException | ClassCastException e) {
            throw new SemelException("The server has no " + type.getSimpleName() + " named " + name, e);
        }
    }

    /** The data source that a setting names, once it has shown that it reaches PostgreSQL. */
    public static DataSource postgres(Settings settings, String setting) {
        String name = settings.text(setting)
                .orElseThrow(() -> new SemelException("Set " + setting + " to the JNDI name of a data source"));
        DataSource source = lookup(DataSource.class, name);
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
