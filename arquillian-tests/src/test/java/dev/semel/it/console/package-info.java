/** The console and the demo, in a real browser. */
@NullMarked
package dev.semel.it.console;

import org.jspecify.annotations.NullMarked;
