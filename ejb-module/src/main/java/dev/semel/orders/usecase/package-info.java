/** The service's use cases, as stateless EJBs under container-managed transactions. */
@NullMarked
package dev.semel.orders.usecase;

import org.jspecify.annotations.NullMarked;
