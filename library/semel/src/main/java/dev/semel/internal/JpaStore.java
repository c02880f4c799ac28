package dev.semel.internal;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.LockModeType;
import jakarta.persistence.Persistence;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import javax.sql.DataSource;
import org.eclipse.persistence.config.PersistenceUnitProperties;

/**
 * The store for joined mode: it works in the thread's JTA transaction, and holds the row's lock until that ends. It has
 * a private persistence unit, so an application lists nothing in its own and keeps its default unit.
 */
public final class JpaStore extends RecordTable implements AutoCloseable {
    private final EntityManagerFactory unit;

    /** The properties say which server's transactions to join. */
    public JpaStore(DataSource dataSource, Map<String, Object> properties) {
        super(new Database(dataSource));
        Map<String, Object> all = new HashMap<>(properties);
        all.put(PersistenceUnitProperties.ECLIPSELINK_PERSISTENCE_XML, "META-INF/semel-persistence.xml");
        all.put(PersistenceUnitProperties.CLASSLOADER, JpaStore.class.getClassLoader());
        all.put(PersistenceUnitProperties.JTA_DATASOURCE, dataSource);
        all.put(PersistenceUnitProperties.SESSION_NAME, "semel-" + Ids.next());
        unit = Persistence.createEntityManagerFactory("semel-idempotency", all);
        // Logs in now, rather than inside the first command that meets an expired key.
        unit.createEntityManager().close();
    }

    @Override
    protected void evict(UUID id, Instant now) {
        try (EntityManager entities = unit.createEntityManager()) {
            IdempotencyRecord record = entities.find(IdempotencyRecord.class, id, LockModeType.PESSIMISTIC_WRITE);
            if (record != null && record.isStale(now)) {
                entities.remove(record);
                entities.flush();
            }
        }
    }

    @Override
    public void close() {
        unit.close();
    }
}
