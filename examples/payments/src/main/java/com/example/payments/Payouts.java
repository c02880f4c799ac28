package com.example.payments;

import dev.semel.outbox.EventHandler;
import dev.semel.outbox.OutboxEvent;
import dev.semel.outbox.Subscription;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;

/** Credits payees in the background, once for each payment, so that no payer waits for a busy payee's wallet. */
@ApplicationScoped
public class Payouts implements EventHandler {
    private static final Jsonb JSON = JsonbBuilder.create();

    @Inject
    Wallets wallets;

    @Override
    public String name() {
        return "payouts";
    }

    @Override
    public Subscription subscription() {
        return Subscription.to(PaymentMade.TYPE);
    }

    @Override
    public void handle(OutboxEvent event) {
        PaymentMade payment = JSON.fromJson(event.data(), PaymentMade.class);
        wallets.lock(payment.payee()).credit(payment.cents());
    }
}
