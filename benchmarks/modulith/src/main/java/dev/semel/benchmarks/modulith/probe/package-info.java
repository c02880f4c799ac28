/** The measuring code that runs inside both applications. */
@NullMarked
package dev.semel.benchmarks.modulith.probe;

import org.jspecify.annotations.NullMarked;
