/** The purchase order, its events and its repository. */
@NullMarked
package dev.semel.orders.domain;

import org.jspecify.annotations.NullMarked;
