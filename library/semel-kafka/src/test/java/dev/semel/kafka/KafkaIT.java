package dev.semel.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.semel.SemelException;
import dev.semel.outbox.DeliveryStatus;
import dev.semel.outbox.Outbox;
import dev.semel.outbox.OutboxEvent;
import dev.semel.outbox.OutboxMessage;
import dev.semel.outbox.OutboxQuery;
import dev.semel.outbox.dispatch.Dispatch;
import dev.semel.schema.Migrations;
import dev.semel.testbroker.Broker;
import dev.semel.testdb.TestDatabase;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.ds.PGSimpleDataSource;

class KafkaIT {
    private static final String TRACE = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01";
    private static final int AGGREGATES = 50;
    private static Broker broker;

    private TestDatabase database;
    private Outbox outbox;

    @BeforeAll
    static void startBroker(@TempDir Path directory) throws IOException {
        broker = new Broker(directory);
        broker.start();
    }

    @AfterAll
    static void stopBroker() {
        broker.stop();
    }

    @Test
    void aBrokerRestartInTheMiddleLosesNothingAndKeepsEachAggregatesOrder() {
        Map<String, String> settings = settings(
                "restart",
                "semel.outbox.retry-delays=" + String.join(",", Collections.nCopies(200, "PT0.2S")),
                "SEMEL_OUTBOX_KAFKA_BUS_PRODUCER_LINGER_MS=20",
                "SEMEL_OUTBOX_KAFKA_BUS_PRODUCER_REQUEST_TIMEOUT_MS=1000",
                "SEMEL_OUTBOX_KAFKA_BUS_PRODUCER_DELIVERY_TIMEOUT_MS=1500");
        try (Dispatch node = start(settings)) {
            publish(1, 60, "{}");
            until(() -> backlog() < 60 * AGGREGATES);
            broker.stop();
            publish(61, 80, "{}");
            until(() -> failures() > 0);
            broker.start();
            until(() -> backlog() == 0);
        }

        Map<String, List<Integer>> numbers = records("restart").stream()
                .collect(Collectors.groupingBy(
                        ConsumerRecord::key,
                        Collectors.mapping(
                                record ->
                                        Integer.valueOf(record.value().replaceAll(".*\"eventnumber\":(\\d+).*", "$1")),
                                Collectors.toList())));
        List<Integer> expected = IntStream.rangeClosed(1, 80).boxed().toList();
        assertThat(numbers).hasSize(AGGREGATES);
        numbers.forEach((key, arrived) ->
                assertThat(arrived.stream().distinct()).as(key).containsExactlyElementsOf(expected));
    }

    @Test
    void aRecordIsAStructuredCloudEventKeyedByItsAggregate() {
        try (Dispatch node = start(settings("format"))) {
            publish(1, 1, "{\"actor\":\"Zoë\"}");
            until(() -> backlog() == 0);
        }

        OutboxEvent event = outbox.feed("acme", 1, null).items().get(0);
        assertThat(records("format"))
                .filteredOn(record -> record.key().equals(event.aggregateId()))
                .singleElement()
                .satisfies(record -> {
                    assertThat(record.value()).isEqualTo(event.toCloudEvent()).contains("Zoë");
                    assertThat(header(record, "content-type")).startsWith("application/cloudevents+json");
                    assertThat(header(record, "traceparent")).isEqualTo(TRACE);
                });
    }

    @Test
    void aRecordThatKafkaRefusesDiesAndIsNotOvertaken() {
        Map<String, String> settings = settings(
                "large", "semel.outbox.retry-delays=PT0S", "SEMEL_OUTBOX_KAFKA_BUS_PRODUCER_MAX_REQUEST_SIZE=2000");
        try (Dispatch node = start(settings)) {
            publish(1, 1, "{}");
            publish(2, 2, '"' + "x".repeat(3000) + '"');
            publish(3, 3, "{}");
            until(() -> outbox.destinations().get(0).dead() == AGGREGATES);
        }

        OutboxMessage dead = outbox.messages(OutboxQuery.ALL_TENANTS.withStatus(DeliveryStatus.DEAD), 1, null)
                .items()
                .get(0);
        assertThat(dead.deliveries().get(0).lastError()).contains("RecordTooLargeException");
        assertThat(records("large"))
                .hasSize(AGGREGATES)
                .allMatch(record -> record.value().contains("\"eventnumber\":1,"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PRODUCER_ACKS=1                   | bus.producer.acks must be all
            PRODUCER_ENABLE_IDEMPOTENCE=false | bus.producer.enable.idempotence must be true
            PRODUCER_TRANSACTIONAL_ID=a       | bus.producer.transactional.id must be left out
            PRODUCER_LINGER_MS=soon           | linger.ms
            TOPIC=two words                   | bus.topic must be a topic's name
            BOOTSTRAP=127.0.0.1               | bus.bootstrap must be host:port
            """)
    void aSettingThatIsWrongOrWouldBreakAGuaranteeIsRefused(String setting, String message) {
        Map<String, String> settings = settings("unused", "SEMEL_OUTBOX_KAFKA_BUS_" + setting);

        assertThatThrownBy(() -> new Dispatch(new PGSimpleDataSource(), settings))
                .isInstanceOf(SemelException.class)
                .hasMessageContaining(message);
    }

    private static Map<String, String> settings(String topic, String... assignments) {
        Map<String, String> settings = new HashMap<>();
        settings.put("SEMEL_OUTBOX_KAFKA_BUS_BOOTSTRAP", broker.bootstrap);
        settings.put("SEMEL_OUTBOX_KAFKA_BUS_TOPIC", topic);
        for (String assignment : assignments) {
            settings.put(assignment.split("=")[0], assignment.split("=")[1]);
        }
        return settings;
    }

    private Dispatch start(Map<String, String> settings) {
        database = TestDatabase.create();
        Migrations.SEMEL.apply(database.dataSource());
        outbox = new Outbox(database.dataSource());
        return new Dispatch(database.dataSource(), settings).start(task -> new Thread(task).start());
    }

    private void publish(int first, int last, String data) {
        database.execute("""
                insert into semel_outbox_message
                    (id, occurred_at, number, tenant, aggregate_type, aggregate_id, type, traceparent, data)
                select gen_random_uuid(), now(), number, 'acme', 'Order', 'order-' || n, 'order.changed', '%s', '%s'
                from generate_series(%d, %d) as number, generate_series(1, %d) as n
                order by number, n
                """.formatted(TRACE, data, first, last, AGGREGATES));
    }

    private long backlog() {
        return outbox.destinations().get(0).backlog();
    }

    private long failures() {
        OutboxQuery one = OutboxQuery.of("acme").withAggregateId("order-1");
        return outbox.messages(one, 100, null).items().stream()
                .filter(message -> message.status() == DeliveryStatus.PENDING)
                .filter(message -> message.deliveries().get(0).lastError() != null)
                .count();
    }

    private static void until(Callable<Boolean> condition) {
        await().pollInterval(Duration.ofMillis(100))
                .atMost(Duration.ofMinutes(2))
                .until(condition);
    }

    private static String header(ConsumerRecord<String, String> record, String name) {
        return new String(record.headers().lastHeader(name).value(), StandardCharsets.UTF_8);
    }

    private static List<ConsumerRecord<String, String>> records(String topic) {
        Map<String, Object> properties = Map.of("bootstrap.servers", broker.bootstrap, "fetch.max.wait.ms", "50");
        try (var consumer = new KafkaConsumer<>(properties, new StringDeserializer(), new StringDeserializer())) {
            List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                    .map(partition -> new TopicPartition(topic, partition.partition()))
                    .toList();
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            long total = consumer.endOffsets(partitions).values().stream().reduce(0L, Long::sum);
            List<ConsumerRecord<String, String>> records = new ArrayList<>();
            await().pollInSameThread().atMost(Duration.ofMinutes(1)).until(() -> {
                consumer.poll(Duration.ofMillis(200)).forEach(records::add);
                return records.size() == total;
            });
            return records;
        }
    }
}
