/** The order API, as its clients meet it. */
@NullMarked
package dev.semel.it.service.orders;

import org.jspecify.annotations.NullMarked;
