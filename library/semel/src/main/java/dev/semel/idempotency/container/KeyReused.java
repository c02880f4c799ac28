package dev.semel.idempotency.container;

import dev.semel.idempotency.IdempotencyContext;

/**
 * The CDI event for a key that came back with another fingerprint, which no lifecycle callback reports. Observers run
 * outside the transaction, and their exceptions are only logged.
 */
public record KeyReused(IdempotencyContext context) {}
