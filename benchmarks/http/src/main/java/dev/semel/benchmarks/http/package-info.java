/** Semel and the Spring baseline over HTTP, side by side on one PostgreSQL. */
@NullMarked
package dev.semel.benchmarks.http;

import org.jspecify.annotations.NullMarked;
