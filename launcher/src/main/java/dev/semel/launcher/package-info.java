/** The {@code semel} command, which supervises the service's server and its embedded database. */
@NullMarked
package dev.semel.launcher;

import org.jspecify.annotations.NullMarked;
