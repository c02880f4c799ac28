/** The library's tables and the Flyway migrations that make them. */
@NullMarked
package dev.semel.schema;

import org.jspecify.annotations.NullMarked;
