/** Requests that left no committed fact, and how many commands ended in each way. Best-effort. */
@NullMarked
package dev.semel.audit.attempts;

import org.jspecify.annotations.NullMarked;
