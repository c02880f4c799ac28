/** What a command did, pieced together from its record, attempts, audit entries and events. */
@NullMarked
package dev.semel.orders.history;

import org.jspecify.annotations.NullMarked;
