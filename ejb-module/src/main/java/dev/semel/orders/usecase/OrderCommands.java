package dev.semel.orders.usecase;

import dev.semel.Caller;
import dev.semel.http.Problem.FieldError;
import dev.semel.idempotency.container.Idempotent;
import dev.semel.idempotency.container.RequestKey;
import dev.semel.orders.domain.Draft;
import dev.semel.orders.domain.ExpectedVersion;
import dev.semel.orders.domain.OrderRepository;
import dev.semel.orders.domain.PurchaseOrder;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.Validator;
import java.util.Comparator;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;

/** The commands. Each is one transaction, in which the order, its result, its audit entry and its event commit. */
@Stateless
public class OrderCommands {
    private static final int ERRORS_SHOWN = 50;

    @Inject
    OrderRepository orders;

    @Inject
    Validator validator;

    @Idempotent(scope = "order.create", codec = OrderDocument.Stored.class)
    public OrderDocument create(RequestKey key, Caller caller, Draft draft) {
        PurchaseOrder order = new PurchaseOrder(valid(draft), caller);
        orders.add(order);
        return OrderDocument.of(order);
    }

    @Idempotent(scope = "order.edit", codec = OrderDocument.Stored.class)
    public OrderDocument edit(RequestKey key, Caller caller, UUID id, ExpectedVersion expected, Draft draft) {
        Draft checked = valid(draft);
        return change(caller, id, expected, (order, actor) -> order.edit(checked, actor));
    }

    @Idempotent(scope = "order.submit", codec = OrderDocument.Stored.class)
    public OrderDocument submit(RequestKey key, Caller caller, UUID id, ExpectedVersion expected) {
        return change(caller, id, expected, PurchaseOrder::submit);
    }

    @Idempotent(scope = "order.approve", codec = OrderDocument.Stored.class)
    public OrderDocument approve(RequestKey key, Caller caller, UUID id, ExpectedVersion expected) {
        return change(caller, id, expected, PurchaseOrder::approve);
    }

    @Idempotent(scope = "order.reject", codec = OrderDocument.Stored.class)
    public OrderDocument reject(RequestKey key, Caller caller, UUID id, ExpectedVersion expected) {
        return change(caller, id, expected, PurchaseOrder::reject);
    }

    @Idempotent(scope = "order.cancel", codec = OrderDocument.Stored.class)
    public OrderDocument cancel(RequestKey key, Caller caller, UUID id, ExpectedVersion expected) {
        return change(caller, id, expected, PurchaseOrder::cancel);
    }

    /** The verb goes first: if the order's state forbids it, a fresher version would not help. */
    private OrderDocument change(
            Caller caller, UUID id, ExpectedVersion expected, BiConsumer<PurchaseOrder, String> verb) {
        PurchaseOrder order = orders.lock(caller.tenant(), id);
        verb.accept(order, caller.name());
        order.requireVersion(expected);
        return OrderDocument.of(order);
    }

    private Draft valid(Draft draft) {
        Set<ConstraintViolation<Draft>> violations = validator.validate(draft);
        if (violations.isEmpty()) {
            return draft;
        }
        throw new InvalidInputException(violations.stream()
                .map(violation -> new FieldError(violation.getPropertyPath().toString(), violation.getMessage()))
                .sorted(Comparator.comparing(FieldError::field))
                .limit(ERRORS_SHOWN)
                .toList());
    }
}
