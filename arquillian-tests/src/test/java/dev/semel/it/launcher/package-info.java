/** Tests of the scripts, the {@code semel} command and the distribution, as real processes. */
@NullMarked
package dev.semel.it.launcher;

import org.jspecify.annotations.NullMarked;
