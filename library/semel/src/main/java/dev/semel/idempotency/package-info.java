/** The engine that runs an action once per key. It needs no container. */
@NullMarked
package dev.semel.idempotency;

import org.jspecify.annotations.NullMarked;
