package dev.semel.orders.domain;

import dev.semel.events.DomainEvent;
import java.util.Locale;
import java.util.UUID;

/** Something that happened to an order. The record's name is the last part of the event's type, so it must not change. */
public sealed interface OrderEvent extends DomainEvent {

    UUID orderId();

    /** The order's version once the event has happened. */
    long version();

    String actor();

    @Override
    default String type() {
        return "dev.semel.order." + getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }

    record Created(UUID orderId, long version, String actor) implements OrderEvent {}

    record Edited(UUID orderId, long version, String actor) implements OrderEvent {}

    record Submitted(UUID orderId, long version, String actor) implements OrderEvent {}

    record Approved(UUID orderId, long version, String actor) implements OrderEvent {}

    record Rejected(UUID orderId, long version, String actor) implements OrderEvent {}

    record Cancelled(UUID orderId, long version, String actor) implements OrderEvent {}
}
