package dev.semel.it.adopter.app;

import jakarta.annotation.sql.DataSourceDefinition;
import jakarta.enterprise.context.ApplicationScoped;

/** A pool small enough for tests to exhaust, and a smaller one for leases. */
@ApplicationScoped
@DataSourceDefinition(
        name = Pools.MAIN,
        className = "org.postgresql.ds.PGSimpleDataSource",
        url = "${MPCONFIG=semel.db.url}",
        user = "${MPCONFIG=semel.db.user}",
        password = "${MPCONFIG=semel.db.password}",
        minPoolSize = 1,
        maxPoolSize = 4)
@DataSourceDefinition(
        name = Pools.LEASES,
        className = "org.postgresql.ds.PGSimpleDataSource",
        url = "${MPCONFIG=leases.url}",
        user = "${MPCONFIG=semel.db.user}",
        password = "${MPCONFIG=semel.db.password}",
        minPoolSize = 1,
        maxPoolSize = 2,
        transactional = false)
public class Pools {
    public static final String MAIN = "java:app/jdbc/main";
    public static final String LEASES = "java:app/jdbc/leases";
}
