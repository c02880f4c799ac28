/** The background work that carries messages to their destinations. */
@NullMarked
package dev.semel.outbox.dispatch;

import org.jspecify.annotations.NullMarked;
