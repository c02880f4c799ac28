package dev.semel.orders.usecase;

import dev.semel.http.Problem.FieldError;
import jakarta.ejb.ApplicationException;
import java.util.List;

/** The caller sent something that is not allowed, and nothing changed. */
@ApplicationException(rollback = true)
public final class InvalidInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<FieldError> errors;

    /** The message reads as a sentence: the field, then the fault. */
    public InvalidInputException(String field, String fault) {
        this(List.of(new FieldError(field, fault)));
    }

    InvalidInputException(List<FieldError> errors) {
        super(errors.get(0).field() + " " + errors.get(0).detail(), null, true, false);
        this.errors = List.copyOf(errors);
    }

    public List<FieldError> errors() {
        return errors;
    }
}
