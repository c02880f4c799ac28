package dev.semel.it.service.store;

import dev.semel.idempotency.IdempotencyStore;
import dev.semel.internal.Database;
import dev.semel.internal.JpaStore;
import dev.semel.schema.Migrations;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Resource;
import jakarta.annotation.sql.DataSourceDefinition;
import jakarta.ejb.ConcurrencyManagement;
import jakarta.ejb.ConcurrencyManagementType;
import jakarta.ejb.Singleton;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import java.util.Map;
import java.util.function.Function;
import javax.sql.DataSource;

/** A JPA store in a database of its own, out of reach of the service's purge and of other tests. */
@Singleton
@ConcurrencyManagement(ConcurrencyManagementType.BEAN)
@DataSourceDefinition(
        name = "java:app/jdbc/contract",
        className = "org.postgresql.ds.PGSimpleDataSource",
        url = "${MPCONFIG=semel.test.contract-url}",
        user = "${MPCONFIG=semel.db.user}",
        password = "${MPCONFIG=semel.db.password}",
        minPoolSize = 0)
public class ContractDatabase {
    @Resource(lookup = "java:app/jdbc/contract")
    DataSource source;

    private JpaStore store;

    @PostConstruct
    @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
    void open() {
        Migrations.SEMEL.apply(source);
        store = new JpaStore(source, Map.of("eclipselink.target-server", "Glassfish"));
    }

    @PreDestroy
    void close() {
        store.close();
    }

    public void execute(String statement) {
        new Database(source).call(sql -> sql.update(statement));
    }

    /** Each call is one container-managed transaction. */
    public <T> T inTransaction(Function<IdempotencyStore, T> work) {
        return work.apply(store);
    }
}
