package dev.semel.it.service.events;

import dev.semel.it.harness.Service;
import dev.semel.it.service.events.Basket.Happened;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Notes what it is told, and what had been committed by then. Some events make it act. */
@ApplicationScoped
class BasketObservers {
    private final Map<String, List<String>> told = new ConcurrentHashMap<>();

    @PersistenceContext(unitName = "tests")
    EntityManager entities;

    List<String> toldOf(String basket) {
        return told.computeIfAbsent(basket, id -> new CopyOnWriteArrayList<>());
    }

    void during(@Observes Happened event) {
        note("during", event);
        switch (event.what()) {
            case "copied" -> entities.persist(new Basket(event.basket() + "-copy").note("made"));
            case "vetoed" -> throw new IllegalStateException("vetoed by an observer");
            default -> {}
        }
    }

    void afterSuccess(@Observes(during = TransactionPhase.AFTER_SUCCESS) Happened event) {
        note("after", event);
    }

    private void note(String phase, Happened event) {
        long committed =
                Service.sql().count("select count(*) from semel_outbox_message where aggregate_id = ?", event.basket());
        toldOf(event.basket()).add(phase + " " + event.what() + ", committed " + committed);
    }
}
