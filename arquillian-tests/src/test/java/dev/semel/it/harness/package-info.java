/** What tests use to start, call and inspect the service. */
@NullMarked
package dev.semel.it.harness;

import org.jspecify.annotations.NullMarked;
