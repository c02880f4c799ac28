/** Domain events, on an aggregate that has children. */
@NullMarked
package dev.semel.it.service.events;

import org.jspecify.annotations.NullMarked;
