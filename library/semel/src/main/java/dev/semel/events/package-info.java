/** Domain events: raised by an aggregate or published by a use case, and recorded in the same transaction. */
@NullMarked
package dev.semel.events;

import org.jspecify.annotations.NullMarked;
