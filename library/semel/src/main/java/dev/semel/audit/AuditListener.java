package dev.semel.audit;

import dev.semel.events.AggregateRoot;
import dev.semel.internal.Change;
import dev.semel.internal.ChangeListener;

/**
 * Audits an entity's inserts, updates and deletes in the transaction that makes them: annotate it with
 * {@code @EntityListeners(AuditListener.class)}. An {@link AggregateRoot} is audited without it. Bulk JPQL and native
 * SQL bypass entity listeners.
 */
public class AuditListener extends ChangeListener {

    @Override
    protected void changed(Object entity, Kind kind, Change change) {
        if (!(entity instanceof AggregateRoot)) {
            auditGeneric(kind, change);
        }
    }
}
