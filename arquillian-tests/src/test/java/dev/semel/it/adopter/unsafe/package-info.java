/** Classes with which an application must not start. */
@NullMarked
package dev.semel.it.adopter.unsafe;

import org.jspecify.annotations.NullMarked;
