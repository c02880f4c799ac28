package dev.semel.outbox;

import java.util.List;

/**
 * An event and its deliveries, one for each destination that takes it.
 *
 * @param status that of the delivery which most needs attention. With no delivery it is {@code DELIVERED}, unless there
 *     is no destination at all: then the message is {@code PENDING} for the first to be added.
 */
public record OutboxMessage(OutboxEvent event, DeliveryStatus status, List<Delivery> deliveries) {
    public OutboxMessage {
        deliveries = List.copyOf(deliveries);
    }
}
