package dev.semel.audit;

/** A condition on an entry. Each of its placeholders takes the filter's one value. */
enum Filter {
    ENTITY_ID("entity_id = ?"),
    IDEMPOTENCY_KEY("hashtext(idempotency_key) = hashtext(?) and idempotency_key = ?"),
    REQUEST_ID("request_id = ?"),
    ACTOR("actor = ?"),
    EVENT_TYPE("event_type = ?"),
    FROM("occurred_at >= ?"),
    TO("occurred_at < ?");

    final String condition;

    Filter(String condition) {
        this.condition = condition;
    }

    int placeholders() {
        return (int) condition.chars().filter(c -> c == '?').count();
    }

    boolean leadsAnIndex() {
        return this != FROM && this != TO;
    }
}
