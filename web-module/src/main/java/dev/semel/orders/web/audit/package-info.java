/** The audit trail and commands' histories over HTTP. */
@NullMarked
package dev.semel.orders.web.audit;

import org.jspecify.annotations.NullMarked;
