package dev.semel.audit;

import dev.semel.Identifier;
import dev.semel.Origin;
import dev.semel.internal.AuditRow;
import dev.semel.internal.Change;
import dev.semel.internal.Command;
import dev.semel.internal.Ids;
import dev.semel.internal.Sql;
import java.util.List;

/**
 * Something done that no entity listener sees, such as a bulk update, native SQL or an operator's action.
 *
 * @param entityId the one entity concerned, or a word for the group, such as {@code *}
 * @param eventType what happened, such as {@code INVOICES_ARCHIVED}
 */
public record Work(String entityType, String entityId, String eventType, List<String> changedFields) {

    public Work {
        Identifier.check("An entity type", entityType);
        Identifier.check("An entity id", entityId);
        Identifier.check("An event type", eventType);
        changedFields = List.copyOf(changedFields);
    }

    public static Work of(String entityType, String entityId, String eventType, String... changedFields) {
        return new Work(entityType, entityId, eventType, List.of(changedFields));
    }

    AuditRow row(Command command) {
        Change change = new Change(null, entityType, entityId, changedFields, null);
        return new AuditRow(Ids.next(), command, change, eventType, AuditRow.SUCCESS);
    }

    /** Writes the entry at once, as part of no command. */
    int insert(Sql sql, Origin origin) {
        return row(new Command(origin, null, null)).insert().run(sql);
    }
}
