/** Tests of local handlers, the feed and the operator's API. */
@NullMarked
package dev.semel.it.service.outbox;

import org.jspecify.annotations.NullMarked;
