package dev.semel.orders.runtime;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/** Where Payara's pool gets its connections. It goes by the {@code semel.db} settings, and not by its own properties. */
public final class WatchedSource extends PGSimpleDataSource {
    private static final long serialVersionUID = 1L;

    /** Payara makes this class's instances, and may do so before any bean exists. */
    private static volatile @Nullable Watch shared;

    private final transient Watch watch = watch();

    static Watch watch() {
        Watch watch = shared;
        return watch == null ? create() : watch;
    }

    private static synchronized Watch create() {
        if (shared == null) {
            DatabaseSettings settings = DatabaseSettings.fromConfig();
            shared = new Watch(new Sessions(settings), settings.connectTimeout());
        }
        return shared;
    }

    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password) throws SQLException {
        return watch.connect();
    }
}
