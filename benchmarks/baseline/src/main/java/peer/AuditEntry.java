package peer;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Instant;
import java.util.UUID;

@Entity
class AuditEntry {
    @Id
    UUID id;

    String tenant;
    String actor;
    String entityType;
    UUID entityId;
    String eventType;
    String requestId;
    String idempotencyKey;
    String result;
    Instant occurredAt;

    protected AuditEntry() {}

    AuditEntry(OrderEvent event) {
        id = event.id();
        tenant = event.command().tenant();
        actor = event.command().actor();
        entityType = "PurchaseOrder";
        entityId = event.orderId();
        eventType = event.type();
        requestId = event.command().requestId();
        idempotencyKey = event.command().key();
        result = "SUCCESS";
        occurredAt = event.occurredAt();
    }
}
