package dev.semel.orders.usecase;

import dev.semel.Caller;
import dev.semel.Page;
import dev.semel.orders.domain.OrderRepository;
import dev.semel.orders.domain.OrderStatus;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The reads. Each is one statement, so it needs no transaction and saves the round trip of a commit. */
@Stateless
@TransactionAttribute(TransactionAttributeType.SUPPORTS)
public class OrderQueries {
    @Inject
    OrderRepository orders;

    public OrderDocument find(Caller caller, UUID id) {
        return OrderDocument.of(orders.get(caller.tenant(), id));
    }

    public Page<OrderDocument> list(Caller caller, Set<OrderStatus> statuses, @Nullable String cursor, int limit) {
        return orders.list(caller.tenant(), statuses, cursor, limit).map(OrderDocument::of);
    }
}
