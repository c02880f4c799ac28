/** Plumbing shared by the capabilities. Not API: it changes without notice. */
@NullMarked
package dev.semel.internal;

import org.jspecify.annotations.NullMarked;
