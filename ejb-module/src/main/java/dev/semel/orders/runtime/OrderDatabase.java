package dev.semel.orders.runtime;

import dev.semel.orders.domain.OrderSchema;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.Resource;
import jakarta.annotation.sql.DataSourceDefinition;
import jakarta.ejb.Lock;
import jakarta.ejb.LockType;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.eclipse.microprofile.config.ConfigProvider;

/** Defines the service's data source, and migrates the orders' tables before the first request. */
@Singleton
@Startup
@Lock(LockType.READ)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
@DataSourceDefinition(
        name = OrderDatabase.NAME,
        className = "org.postgresql.ds.PGSimpleDataSource",
        url = "${MPCONFIG=semel.db.url}",
        user = "${MPCONFIG=semel.db.user}",
        password = "${MPCONFIG=semel.db.password}",
        minPoolSize = 4,
        maxPoolSize = 32,
        properties = {
            "fish.payara.is-connection-validation-required=true",
            "fish.payara.connection-validation-method=custom-validation",
            "fish.payara.validation-classname=org.glassfish.api.jdbc.validation.PostgresConnectionValidation",
            "fish.payara.validate-atmost-once-period-in-seconds=1"
        })
public class OrderDatabase {
    static final String NAME = "java:app/jdbc/semel";

    private static final int ANSWER_SECONDS = 2;

    @Resource(lookup = NAME)
    DataSource source;

    /** Payara does not apply the class's attribute to a lifecycle callback. */
    @PostConstruct
    @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
    void migrate() {
        if (ConfigProvider.getConfig()
                .getOptionalValue("semel.migrate", Boolean.class)
                .orElse(true)) {
            OrderSchema.MIGRATIONS.apply(source);
        }
    }

    /** Whether PostgreSQL answers now. */
    public boolean isReachable() {
        try (Connection connection = source.getConnection()) {
            return connection.isValid(ANSWER_SECONDS);
        } catch (SQLException e) {
            return false;
        }
    }
}
