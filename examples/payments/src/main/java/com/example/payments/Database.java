package com.example.payments;

import jakarta.annotation.PostConstruct;
import jakarta.annotation.Resource;
import jakarta.annotation.sql.DataSourceDefinition;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;

/** The application's data source, a small second one for Semel's leases, and the application's own migrations. */
@Singleton
@Startup
@TransactionManagement(TransactionManagementType.BEAN)
@DataSourceDefinition(
        name = "java:app/jdbc/payments",
        className = "org.postgresql.ds.PGSimpleDataSource",
        url = "${MPCONFIG=payments.db.url}",
        user = "${MPCONFIG=payments.db.user}",
        password = "${MPCONFIG=payments.db.password}",
        minPoolSize = 4,
        maxPoolSize = 32)
@DataSourceDefinition(
        name = "java:app/jdbc/leases",
        className = "org.postgresql.ds.PGSimpleDataSource",
        url = "${MPCONFIG=payments.db.url}",
        user = "${MPCONFIG=payments.db.user}",
        password = "${MPCONFIG=payments.db.password}",
        transactional = false,
        minPoolSize = 1,
        maxPoolSize = 4)
public class Database {
    @Resource(lookup = "java:app/jdbc/payments")
    DataSource source;

    /** The baseline lets Flyway start in a schema that Semel's tables may have reached first. */
    @PostConstruct
    void migrate() {
        Flyway.configure()
                .dataSource(source)
                .baselineOnMigrate(true)
                .baselineVersion("0")
                .load()
                .migrate();
    }
}
