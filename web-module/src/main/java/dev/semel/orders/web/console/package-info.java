/** Serves the browser console, whose files are under src/main/webapp. */
@NullMarked
package dev.semel.orders.web.console;

import org.jspecify.annotations.NullMarked;
