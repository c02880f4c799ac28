/** JMH benchmarks of the idempotency engine in plain Java. */
@NullMarked
package dev.semel.benchmarks.engine;

import org.jspecify.annotations.NullMarked;
