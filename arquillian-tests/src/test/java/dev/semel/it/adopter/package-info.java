/** Tests of the library as another application uses it. */
@NullMarked
package dev.semel.it.adopter;

import org.jspecify.annotations.NullMarked;
