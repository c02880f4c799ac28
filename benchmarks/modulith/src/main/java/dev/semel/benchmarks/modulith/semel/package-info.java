/** What the benchmark adds to the service's WAR. */
@NullMarked
package dev.semel.benchmarks.modulith.semel;

import org.jspecify.annotations.NullMarked;
