/** What the service needs in order to run: its data source, its migrations and correlated logs. */
@NullMarked
package dev.semel.orders.runtime;

import org.jspecify.annotations.NullMarked;
