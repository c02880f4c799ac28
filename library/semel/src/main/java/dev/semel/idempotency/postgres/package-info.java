/** Idempotency records in PostgreSQL. */
@NullMarked
package dev.semel.idempotency.postgres;

import org.jspecify.annotations.NullMarked;
