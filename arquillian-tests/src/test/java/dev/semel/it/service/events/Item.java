package dev.semel.it.service.events;

import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Table;

/** A basket's child, with a row of its own. */
@Entity
@Table(name = "test_item")
public class Item {
    @Id
    private String id;

    @ManyToOne(cascade = CascadeType.PERSIST)
    private Basket basket;

    private int quantity;

    protected Item() {}

    Item(String id, Basket basket) {
        this.id = id;
        this.basket = basket;
    }

    void moveTo(Basket other) {
        basket = other;
    }

    void add(int more) {
        quantity += more;
    }
}
