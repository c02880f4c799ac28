/** The audit trail at a million entries. */
@NullMarked
package dev.semel.benchmarks.audit;

import org.jspecify.annotations.NullMarked;
