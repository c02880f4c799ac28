package dev.semel.audit;

import dev.semel.SemelException;
import java.util.List;

/**
 * Something done that no entity listener sees, such as a bulk update, native SQL or an operator's action.
 *
 * @param entityId the one entity concerned, or a word for the group, such as {@code *}
 * @param eventType what happened, such as {@code INVOICES_ARCHIVED}
 */
public record Work(String entityType, String entityId, String eventType, List<String> changedFields) {
    private static final int MAX_LENGTH = 255;

    public Work {
        check("entityType", entityType);
        check("entityId", entityId);
        check("eventType", eventType);
        changedFields = List.copyOf(changedFields);
    }

    public static Work of(String entityType, String entityId, String eventType, String... changedFields) {
        return new Work(entityType, entityId, eventType, List.of(changedFields));
    }

    private static void check(String name, String text) {
        if (text.isBlank() || text.length() > MAX_LENGTH || text.indexOf('\0') >= 0) {
            throw new SemelException(name + " must be 1 to " + MAX_LENGTH + " characters, not blank and without NUL");
        }
    }
}
