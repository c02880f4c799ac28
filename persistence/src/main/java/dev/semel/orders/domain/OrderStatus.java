package dev.semel.orders.domain;

/** Where an order stands. The last three are final. */
public enum OrderStatus {
    DRAFT,
    SUBMITTED,
    APPROVED,
    REJECTED,
    CANCELLED
}
