/** The order API on a node of its own, whose database can be taken away. */
@NullMarked
package dev.semel.it.orders;

import org.jspecify.annotations.NullMarked;
