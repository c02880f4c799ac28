/** Delivers every committed event at least once and in order, and lets an operator see and steer that. */
@NullMarked
package dev.semel.outbox;

import org.jspecify.annotations.NullMarked;
