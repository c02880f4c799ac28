/** A Spring Modulith application with one listener. */
@NullMarked
package dev.semel.benchmarks.modulith.spring;

import org.jspecify.annotations.NullMarked;
