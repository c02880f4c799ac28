package dev.semel.orders.web.outbox;

import dev.semel.outbox.Delivery;
import dev.semel.outbox.DeliveryStatus;
import dev.semel.outbox.OutboxEvent;
import dev.semel.outbox.OutboxMessage;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An outbox message as the API shows it. Its data is in the feed. */
public record MessageView(
        UUID id,
        String type,
        String aggregateType,
        String aggregateId,
        @Nullable Long number,
        Instant occurredAt,
        @Nullable UUID commandId,
        DeliveryStatus status,
        List<Delivery> deliveries) {

    public static MessageView of(OutboxMessage message) {
        OutboxEvent event = message.event();
        return new MessageView(
                event.id(),
                event.type(),
                event.aggregateType(),
                event.aggregateId(),
                event.number(),
                event.occurredAt(),
                event.commandId(),
                message.status(),
                message.deliveries());
    }
}
