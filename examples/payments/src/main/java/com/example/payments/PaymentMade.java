package com.example.payments;

import dev.semel.events.DomainEvent;

/** The payer has been debited, and the payee is due the money. */
public record PaymentMade(String payee, long cents) implements DomainEvent {
    static final String TYPE = "com.example.payment.made";

    @Override
    public String type() {
        return TYPE;
    }
}
