package dev.semel.kafka;

import dev.semel.outbox.transport.DestinationSettings;
import dev.semel.outbox.transport.Transport;
import dev.semel.outbox.transport.TransportKind;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.StringSerializer;

/** Reads the settings under {@code semel.outbox.kafka.<name>}. */
public final class KafkaKind implements TransportKind {
    private static final String TOPIC = "a topic's name: up to 249 letters, digits, dots, hyphens and underscores";
    private static final String BOOTSTRAP = "host:port pairs between commas";

    /** What durability and order rest on. */
    private static final Map<String, String> FIXED = Map.of(
            ProducerConfig.ACKS_CONFIG, "all",
            ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, "true",
            ProducerConfig.PARTITIONER_IGNORE_KEYS_CONFIG, "false",
            ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, StringSerializer.class.getName(),
            ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, StringSerializer.class.getName());

    /** The dispatcher gathers its own batches, and a send that blocks should end within the destination's lease. */
    private static final Map<String, String> DEFAULTS =
            Map.of(ProducerConfig.LINGER_MS_CONFIG, "1", ProducerConfig.MAX_BLOCK_MS_CONFIG, "5000");

    @Override
    public String name() {
        return "kafka";
    }

    @Override
    public String address() {
        return "bootstrap";
    }

    @Override
    public Transport open(DestinationSettings settings) {
        String topic = settings.required("topic", TOPIC);
        if (!topic.matches("[A-Za-z0-9._-]{1,249}")) {
            throw settings.invalid("topic", TOPIC);
        }
        if (!settings.list("bootstrap").stream().allMatch(server -> server.matches("\\S+:\\d{1,5}"))) {
            throw settings.invalid("bootstrap", BOOTSTRAP);
        }
        Map<String, Object> properties = new HashMap<>(DEFAULTS);
        properties.putAll(settings.under("producer"));
        FIXED.forEach((key, value) -> {
            if (!value.equals(properties.computeIfAbsent(key, absent -> value))) {
                throw settings.invalid("producer." + key, value);
            }
        });
        if (properties.containsKey(ProducerConfig.TRANSACTIONAL_ID_CONFIG)) {
            throw settings.invalid("producer." + ProducerConfig.TRANSACTIONAL_ID_CONFIG, "left out");
        }
        properties.put(ProducerConfig.BOOTSTRAP_SERVERS_CONFIG, settings.required("bootstrap", BOOTSTRAP));
        try {
            int deliveryTimeout = new ProducerConfig(properties).getInt(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG);
            return new KafkaTransport(
                    properties,
                    topic,
                    settings.positiveNumber("concurrency", 1000),
                    Duration.ofMillis(deliveryTimeout).plusSeconds(5));
        } catch (ConfigException e) {
            throw settings.invalid("producer.*", "valid for Kafka: " + e.getMessage());
        }
    }
}
