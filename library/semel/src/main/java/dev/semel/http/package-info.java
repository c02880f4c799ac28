/** RFC 9457 problem details, for the library's answers and an application's own. */
@NullMarked
package dev.semel.http;

import org.jspecify.annotations.NullMarked;
