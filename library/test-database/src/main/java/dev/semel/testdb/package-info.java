/** Throwaway PostgreSQL databases for tests. */
@NullMarked
package dev.semel.testdb;

import org.jspecify.annotations.NullMarked;
