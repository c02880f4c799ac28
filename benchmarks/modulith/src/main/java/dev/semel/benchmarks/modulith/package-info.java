/** Compares Semel's outbox with Spring Modulith's JDBC event registry. */
@NullMarked
package dev.semel.benchmarks.modulith;

import org.jspecify.annotations.NullMarked;
