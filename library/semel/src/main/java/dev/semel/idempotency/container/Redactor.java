package dev.semel.idempotency.container;

/** Takes out of a response what must not be stored. The first caller gets the original, and replays get the result. */
@FunctionalInterface
public interface Redactor {
    StoredResponse redact(StoredResponse response);
}
