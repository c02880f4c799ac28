package dev.semel.kafka;

import dev.semel.outbox.OutboxEvent;
import dev.semel.outbox.transport.Outcome;
import dev.semel.outbox.transport.Transport;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Writes each event in the structured mode of the CloudEvents Kafka binding, keyed by its aggregate's id. */
final class KafkaTransport implements Transport {
    private static final byte[] CONTENT_TYPE = OutboxEvent.CLOUD_EVENT_JSON.getBytes(StandardCharsets.UTF_8);
    private static final Duration CLOSE_WAIT = Duration.ofSeconds(2);

    private final Map<String, Object> properties;
    private final String topic;
    private final int concurrency;
    private final Duration timeout;

    /** Made on first use, because making one fails while no broker's name resolves. */
    private @Nullable Producer<String, String> producer;

    KafkaTransport(Map<String, Object> properties, String topic, int concurrency, Duration timeout) {
        this.properties = Map.copyOf(properties);
        this.topic = topic;
        this.concurrency = concurrency;
        this.timeout = timeout;
    }

    @Override
    public synchronized CompletableFuture<Outcome> send(OutboxEvent event) {
        ProducerRecord<String, String> record = new ProducerRecord<>(topic, event.aggregateId(), event.toCloudEvent());
        record.headers().add("content-type", CONTENT_TYPE);
        String traceparent = event.traceparent();
        if (traceparent != null) {
            record.headers().add("traceparent", traceparent.getBytes(StandardCharsets.UTF_8));
        }
        CompletableFuture<Outcome> outcome = new CompletableFuture<>();
        try {
            if (producer == null) {
                producer = new KafkaProducer<>(properties);
            }
            producer.send(record, (written, error) -> {
                if (error == null) {
                    outcome.complete(Outcome.DELIVERED);
                } else {
                    outcome.completeExceptionally(error);
                }
            });
        } catch (KafkaException | IllegalStateException e) {
            // A record's own faults come through the callback. These are the producer's, and it may never recover.
            close();
            outcome.completeExceptionally(e);
        }
        return outcome;
    }

    @Override
    public int concurrency() {
        return concurrency;
    }

    @Override
    public Duration timeout() {
        return timeout;
    }

    @Override
    public synchronized void close() {
        Producer<String, String> closing = producer;
        producer = null;
        if (closing != null) {
            closing.close(CLOSE_WAIT);
        }
    }
}
