/** Lifecycle listeners in joined mode, and the scripts by which tests drive them. */
@NullMarked
package dev.semel.it.service.listeners;

import org.jspecify.annotations.NullMarked;
