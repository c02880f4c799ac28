/** Clients at work on two real nodes while things break, and a checker of what they were told against what happened. */
@NullMarked
package dev.semel.it.faults;

import org.jspecify.annotations.NullMarked;
