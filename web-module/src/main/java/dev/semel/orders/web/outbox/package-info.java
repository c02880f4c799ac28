/** The outbox and the event feed over HTTP. */
@NullMarked
package dev.semel.orders.web.outbox;

import org.jspecify.annotations.NullMarked;
