/** What a new kind of destination implements. */
@NullMarked
package dev.semel.outbox.transport;

import org.jspecify.annotations.NullMarked;
