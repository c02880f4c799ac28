package com.example.payments;

import dev.semel.events.AggregateRoot;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.UUID;

/** Money that has left one wallet for another. Saving it publishes {@link PaymentMade}. */
@Entity
public class Payment extends AggregateRoot {
    private static final long serialVersionUID = 1L;

    @Id
    private UUID id;

    private String payer;
    private String payee;
    private long cents;

    protected Payment() {}

    Payment(String payer, String payee, long cents) {
        id = UUID.randomUUID();
        this.payer = payer;
        this.payee = payee;
        this.cents = cents;
        raise(new PaymentMade(payee, cents));
    }

    UUID id() {
        return id;
    }
}
