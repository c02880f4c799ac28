/** The order resources, and the reading of what clients send them. */
@NullMarked
package dev.semel.orders.web.orders;

import org.jspecify.annotations.NullMarked;
