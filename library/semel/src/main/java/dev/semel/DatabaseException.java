package dev.semel;

import java.sql.SQLException;
import java.util.Objects;

/** One of the library's statements failed, or no connection could be had for it. */
public final class DatabaseException extends SemelException {
    private static final long serialVersionUID = 1L;

    private final String sqlState;

    public DatabaseException(SQLException cause) {
        super("The database refused or did not answer (SQL state " + cause.getSQLState() + ")", cause);
        sqlState = Objects.toString(cause.getSQLState(), "");
    }

    /** The five characters by which PostgreSQL or its driver named the failure. Empty if neither did. */
    public String sqlState() {
        return sqlState;
    }
}
