package peer;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Instant;
import java.util.UUID;

@Entity
class OutboxMessage {
    @Id
    UUID id;

    UUID aggregateId;
    String type;
    String payload;
    Instant occurredAt;

    protected OutboxMessage() {}

    OutboxMessage(OrderEvent event, String payload) {
        id = event.id();
        aggregateId = event.orderId();
        type = event.type();
        this.payload = payload;
        occurredAt = event.occurredAt();
    }
}
