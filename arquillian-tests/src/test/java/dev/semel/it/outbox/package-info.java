/** Tests of delivery by real nodes. */
@NullMarked
package dev.semel.it.outbox;

import org.jspecify.annotations.NullMarked;
