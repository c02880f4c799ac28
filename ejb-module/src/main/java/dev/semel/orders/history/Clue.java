package dev.semel.orders.history;

import dev.semel.audit.AuditQuery;

/** What someone knows of the commands that they look for. */
public record Clue(Kind kind, String value) {

    /** What the value is. */
    public enum Kind {
        KEY,
        REQUEST_ID,
        ENTITY_ID
    }

    AuditQuery narrow(AuditQuery query) {
        return switch (kind) {
            case KEY -> query.idempotencyKey(value);
            case REQUEST_ID -> query.requestId(value);
            case ENTITY_ID -> query.entityId(value);
        };
    }

    /** One key can have served several commands, of which a request or an entity concerns only some. */
    boolean fits(History history) {
        return switch (kind) {
            case KEY -> true;
            case REQUEST_ID ->
                history.auditEntries().stream().anyMatch(entry -> value.equals(entry.requestId()))
                        || history.attempts().stream().anyMatch(attempt -> value.equals(attempt.requestId()));
            case ENTITY_ID -> history.auditEntries().stream().anyMatch(entry -> value.equals(entry.entityId()));
        };
    }
}
