package dev.semel.it.adopter.app;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.UUID;

/** A row that an action writes through JPA. */
@Entity
public class Effect {
    @Id
    String id;

    String tag;
    String via;

    protected Effect() {}

    Effect(String tag) {
        id = UUID.randomUUID().toString();
        this.tag = tag;
        via = "jpa";
    }
}
