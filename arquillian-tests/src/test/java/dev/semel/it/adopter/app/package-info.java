/** An application that uses the library in every way, and misbehaves on request. */
@NullMarked
package dev.semel.it.adopter.app;

import org.jspecify.annotations.NullMarked;
