package com.example.payments;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.persistence.PersistenceContext;

/** Finds wallets. Everyone has one, which is stored when it is first needed. */
@ApplicationScoped
public class Wallets {
    @PersistenceContext
    EntityManager entities;

    /** Locked until the transaction ends. If two transactions make the same wallet, one fails and can be retried. */
    Wallet lock(String owner) {
        Wallet wallet = entities.find(Wallet.class, owner, LockModeType.PESSIMISTIC_WRITE);
        if (wallet == null) {
            wallet = new Wallet(owner);
            entities.persist(wallet);
        }
        return wallet;
    }

    long centsOf(String owner) {
        Wallet wallet = entities.find(Wallet.class, owner);
        return wallet == null ? 0 : wallet.cents();
    }
}
