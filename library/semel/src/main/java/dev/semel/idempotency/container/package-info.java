/** The engine in a Jakarta EE server: {@link Idempotent} on beans and on JAX-RS resources. */
@NullMarked
package dev.semel.idempotency.container;

import org.jspecify.annotations.NullMarked;
