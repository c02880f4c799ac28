package dev.semel.audit;

import dev.semel.internal.Ids;
import dev.semel.internal.Sql;
import org.jspecify.annotations.Nullable;

/** Writes an entry at once, on a connection that the caller holds. */
final class Entries {
    private static final String INSERT = """
            insert into semel_audit_entry
                (id, occurred_at, tenant, actor, request_id, entity_type, entity_id, event_type, result, changed_fields)
            values (?, clock_timestamp(), ?, ?, ?, ?, ?, ?, 'SUCCESS', ?)
            """;

    private Entries() {}

    static void insert(Sql sql, String tenant, String actor, @Nullable String requestId, Work work) {
        sql.update(
                INSERT,
                Ids.next(),
                tenant,
                actor,
                requestId,
                work.entityType(),
                work.entityId(),
                work.eventType(),
                work.changedFields().toArray(String[]::new));
    }
}
