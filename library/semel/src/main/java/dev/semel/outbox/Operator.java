package dev.semel.outbox;

import org.jspecify.annotations.Nullable;

/** Whom the audit trail names for a redrive or a discard. The entry goes to the message's tenant. */
public record Operator(String name, @Nullable String requestId) {}
