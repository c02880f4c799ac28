package dev.semel.it.adopter.app;

import dev.semel.idempotency.Lease;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.UUID;
import javax.sql.DataSource;

/** The action of every command: one row through plain JDBC, one through JPA, and then what the script says. */
@ApplicationScoped
public class Work {
    @PersistenceContext
    EntityManager entities;

    @Resource(lookup = Pools.MAIN)
    DataSource source;

    @Resource
    TransactionSynchronizationRegistry transactions;

    /** Returns a text that no other run returns. */
    public String run(String key) throws IOException {
        Trace.add(key, "action", Lease.current().map(Lease::id).orElse(""));
        execute("insert into effect values (gen_random_uuid(), ?, 'jdbc')", key);
        if (transactions.getTransactionKey() != null) {
            entities.persist(new Effect(key));
        }
        if (Script.says("linger")) {
            execute("select pg_sleep(0.1), ?", key);
        }
        if (Script.says("wait")) {
            Trace.waitAtGate(key);
        }
        if (Script.says("throw")) {
            throw new IllegalStateException("unchecked");
        }
        if (Script.says("throw-checked")) {
            throw new IOException("checked");
        }
        if (Script.says("fail-at-flush")) {
            entities.persist(new Effect(null));
        }
        if (Script.says("roll-back")) {
            transactions.setRollbackOnly();
        }
        return Script.says("oversize") ? "x".repeat(20_000) : UUID.randomUUID().toString();
    }

    public void execute(String sql, String parameter) {
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setString(1, parameter);
            statement.execute();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
