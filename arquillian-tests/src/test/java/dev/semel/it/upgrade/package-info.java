/** The current code on databases that each release wrote. */
@NullMarked
package dev.semel.it.upgrade;

import org.jspecify.annotations.NullMarked;
