/** Outbox destinations that are Kafka topics. */
@NullMarked
package dev.semel.kafka;

import org.jspecify.annotations.NullMarked;
