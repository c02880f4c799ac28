/** Measures how the outbox drains a backlog. */
@NullMarked
package dev.semel.benchmarks.drain;

import org.jspecify.annotations.NullMarked;
