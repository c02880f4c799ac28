package dev.semel.it.audit;

import dev.semel.TenantOwned;
import dev.semel.audit.AuditListener;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityListeners;
import java.io.Serializable;

/** An entity with a composite key and a tenant of its own. */
@Entity
@EntityListeners(AuditListener.class)
public class Holding implements TenantOwned {
    @EmbeddedId
    Key key = new Key();

    int shares = 3;

    @Override
    public String tenant() {
        return "custody";
    }

    /** Both parts of the key. */
    @Embeddable
    public static class Key implements Serializable {
        private static final long serialVersionUID = 1L;

        long accountId = 7;
        String symbol = "XYZ";
    }
}
