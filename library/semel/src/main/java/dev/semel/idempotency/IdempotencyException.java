package dev.semel.idempotency;

import dev.semel.SemelException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A command could not be run or replayed. The message names the scope and a digest, never the key. */
public abstract class IdempotencyException extends SemelException {
    private static final long serialVersionUID = 1L;

    private final String scope;
    private final UUID recordId;

    IdempotencyException(IdempotencyContext context, String what, @Nullable Throwable cause) {
        super(context + ": " + what, cause);
        scope = context.scope();
        recordId = context.recordKey().id();
    }

    public String scope() {
        return scope;
    }

    /** The digest that is the record's primary key. */
    public UUID recordId() {
        return recordId;
    }
}
