/** What every capability shares: who is acting, for which request, and the root exception. */
@NullMarked
package dev.semel;

import org.jspecify.annotations.NullMarked;
