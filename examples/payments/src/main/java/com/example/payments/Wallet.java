package com.example.payments;

import dev.semel.audit.AuditListener;
import dev.semel.audit.AuditValue;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityListeners;
import jakarta.persistence.Id;

/** One person's money. Every change is audited, with the balance before and after. */
@Entity
@EntityListeners(AuditListener.class)
public class Wallet {
    @Id
    private String owner;

    @AuditValue
    private long cents;

    protected Wallet() {}

    Wallet(String owner) {
        this.owner = owner;
    }

    long cents() {
        return cents;
    }

    void credit(long amount) {
        cents = Math.addExact(cents, amount);
    }

    /** Takes the amount only if it is all there. */
    boolean tryDebit(long amount) {
        if (amount > cents) {
            return false;
        }
        cents -= amount;
        return true;
    }
}
