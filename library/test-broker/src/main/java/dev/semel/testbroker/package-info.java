/** A Kafka broker for this project's own tests and benchmarks. */
@NullMarked
package dev.semel.testbroker;

import org.jspecify.annotations.NullMarked;
