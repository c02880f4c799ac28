package dev.semel.it.service.events;

import jakarta.ejb.Stateless;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.util.function.Consumer;

/** Runs work on baskets in a container-managed transaction that is no idempotent command. */
@Stateless
public class Baskets {
    @PersistenceContext(unitName = "tests")
    EntityManager entities;

    public void inTransaction(Consumer<EntityManager> work) {
        work.accept(entities);
    }
}
