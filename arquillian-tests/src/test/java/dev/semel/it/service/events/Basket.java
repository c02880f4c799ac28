package dev.semel.it.service.events;

import dev.semel.events.AggregateRoot;
import dev.semel.events.DomainEvent;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.OneToMany;
import jakarta.persistence.Table;
import jakarta.persistence.Version;
import java.util.ArrayList;
import java.util.List;

/** An aggregate whose events need not go with a change to its own row. */
@Entity
@Table(name = "test_basket")
public class Basket extends AggregateRoot {
    static final String TABLES = """
            create table if not exists test_basket (id text primary key, version bigint, event_count bigint, label text);
            create table if not exists test_item (id text primary key, basket_id text, quantity int)
            """;

    private static final long serialVersionUID = 1L;

    @Id
    private String id;

    @Version
    private long version;

    private String label;

    @OneToMany(mappedBy = "basket", cascade = CascadeType.ALL, fetch = FetchType.EAGER)
    private List<Item> items = new ArrayList<>();

    /** Something that happened to a basket. */
    public record Happened(String basket, String what) implements DomainEvent {
        @Override
        public String type() {
            return "test.basket." + what;
        }
    }

    protected Basket() {}

    Basket(String id) {
        this.id = id;
        items.add(new Item(id, this));
    }

    Basket note(String what) {
        raise(new Happened(id, what));
        return this;
    }

    Basket label(String text) {
        label = text;
        return this;
    }

    Item item() {
        return items.get(0);
    }
}
