package dev.semel.events;

import java.util.Locale;

/**
 * A fact, best written as a record. Its JSON-B form is the {@code data} of the outbox message, and the object itself
 * goes to CDI observers: in the transaction with {@code @Observes}, or after its commit with
 * {@code @Observes(during = AFTER_SUCCESS)}.
 */
public interface DomainEvent {

    /** The CloudEvents type, such as {@code com.example.payment.captured}. Receivers depend on it. */
    String type();

    /** The audit entry's event type. By default the type's last two parts, as in {@code PAYMENT_CAPTURED}. */
    default String auditType() {
        String type = type();
        int start = type.lastIndexOf('.', type.lastIndexOf('.') - 1) + 1;
        return type.substring(start).replace('.', '_').replace('-', '_').toUpperCase(Locale.ROOT);
    }
}
