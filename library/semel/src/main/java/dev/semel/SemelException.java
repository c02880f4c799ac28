package dev.semel;

import jakarta.ejb.ApplicationException;
import org.jspecify.annotations.Nullable;

/**
 * The root of the library's exceptions. An EJB container passes it to the caller unwrapped and rolls the transaction
 * back; plain Java ignores the annotation that says so.
 */
@ApplicationException(rollback = true)
public class SemelException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SemelException(String message) {
        super(message);
    }

    public SemelException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
