package dev.semel;

import java.sql.SQLException;

/** One of the library's statements failed, or no connection could be had for it. */
public final class DatabaseException extends SemelException {
    private static final long serialVersionUID = 1L;

    public DatabaseException(SQLException cause) {
        super("The database refused or did not answer (SQL state " + cause.getSQLState() + ")", cause);
    }
}
