/** Destinations that receive signed CloudEvents over HTTP. */
@NullMarked
package dev.semel.outbox.webhook;

import org.jspecify.annotations.NullMarked;
