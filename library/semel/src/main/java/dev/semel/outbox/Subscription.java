package dev.semel.outbox;

import dev.semel.SemelException;
import java.util.Set;

/**
 * Which events a destination receives.
 *
 * @param types event types, each exact or a prefix that ends in {@code *}; none means every type
 * @param tenants tenants; none means every tenant
 * @param onlyNew whether a destination that the database has not seen before skips the events that are already there
 */
public record Subscription(Set<String> types, Set<String> tenants, boolean onlyNew) {

    /** Every event, starting with the oldest that retention has kept. */
    public static final Subscription ALL = new Subscription(Set.of(), Set.of(), false);

    public Subscription {
        types = Set.copyOf(types);
        tenants = Set.copyOf(tenants);
        for (String type : types) {
            int star = type.indexOf('*');
            if (star >= 0 && star != type.length() - 1) {
                throw new SemelException("The event type filter \"" + type + "\" may have * only at its end");
            }
        }
    }

    /** The events of these types, starting with the oldest that retention has kept. */
    public static Subscription to(String... types) {
        return new Subscription(Set.of(types), Set.of(), false);
    }
}
