/** A webhook receiver for this project's own tests. */
@NullMarked
package dev.semel.testreceiver;

import org.jspecify.annotations.NullMarked;
