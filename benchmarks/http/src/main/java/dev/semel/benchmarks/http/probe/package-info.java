/** What the benchmark adds to the service's WAR to time the two completion modes. */
@NullMarked
package dev.semel.benchmarks.http.probe;

import org.jspecify.annotations.NullMarked;
