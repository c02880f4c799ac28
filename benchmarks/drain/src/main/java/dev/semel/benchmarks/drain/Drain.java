package dev.semel.benchmarks.drain;

import com.sun.net.httpserver.HttpServer;
import com.zaxxer.hikari.HikariDataSource;
import dev.semel.outbox.DeliveryStatus;
import dev.semel.outbox.EventHandler;
import dev.semel.outbox.Outbox;
import dev.semel.outbox.OutboxEvent;
import dev.semel.outbox.OutboxQuery;
import dev.semel.outbox.dispatch.Dispatch;
import dev.semel.schema.Migrations;
import dev.semel.testdb.JoiningSource;
import dev.semel.testdb.TestDatabase;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/** Runs the dispatcher with its default settings in plain Java, on a database of its own. */
final class Drain implements AutoCloseable {
    private static final int EVENTS_PER_ORDER = 4;
    private static final int PARTITIONS = 3;
    private static final long LIMIT_NANOS = TimeUnit.MINUTES.toNanos(5);

    private static final String FILL = """
            insert into semel_outbox_message
                (id, command_id, occurred_at, number, tenant, aggregate_type, aggregate_id, type, data)
            select (lpad(to_hex(n), 16, '0') || left(md5(n::text), 16))::uuid, gen_random_uuid(), clock_timestamp(),
                   n % 4 + 1, 'acme', 'PurchaseOrder', n / 4, 'dev.semel.order.edited',
                   json_build_object('orderId', gen_random_uuid(), 'version', n % 4 + 1, 'actor', 'ada', 'note', ?)
            from generate_series(?, ?) as n
            """;

    /** Each event holds about 100 bytes of JSON, and a note that PostgreSQL cannot compress. */
    record Backlog(int events, int noteBytes) {}

    private final HikariDataSource source = new HikariDataSource();
    private final Outbox outbox = new Outbox(source);

    Drain(TestDatabase database) {
        source.setDataSource(database.dataSource());
        Migrations.SEMEL.apply(source);
    }

    /** Answers the seconds that the drain took, as the next two do. */
    double toHandler(Backlog backlog) throws SQLException, InterruptedException {
        fill(0, backlog);
        long[] reached = new long[backlog.events() / EVENTS_PER_ORDER];
        CountDownLatch left = new CountDownLatch(backlog.events());
        long start = System.nanoTime();
        try (Dispatch node = node(event -> {
            if (Long.valueOf(++reached[Integer.parseInt(event.aggregateId())]).equals(event.number())) {
                left.countDown();
            }
        })) {
            return finish(node, left, start);
        }
    }

    double toWebhook(Backlog backlog) throws IOException, SQLException, InterruptedException {
        fill(0, backlog);
        CountDownLatch left = new CountDownLatch(backlog.events());
        HttpServer receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 128);
        receiver.createContext("/", exchange -> {
            try (exchange) {
                exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
                exchange.sendResponseHeaders(204, -1);
                left.countDown();
            }
        });
        receiver.start();
        byte[] secret = UUID.randomUUID().toString().getBytes(StandardCharsets.UTF_8);
        Map<String, String> settings = Map.of(
                "semel.outbox.webhook.sink.url",
                "http://127.0.0.1:" + receiver.getAddress().getPort(),
                "semel.outbox.webhook.sink.secret",
                Base64.getEncoder().encodeToString(secret));
        long start = System.nanoTime();
        try (Dispatch node = start(new Dispatch(source, settings))) {
            return finish(node, left, start);
        } finally {
            receiver.stop(0);
        }
    }

    double toKafka(Backlog backlog, String bootstrap) throws SQLException, InterruptedException, ExecutionException {
        String topic = UUID.randomUUID().toString();
        try (Admin admin = Admin.create(Map.of(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, bootstrap))) {
            admin.createTopics(List.of(new NewTopic(topic, PARTITIONS, (short) 1)))
                    .all()
                    .get();
            fill(0, backlog);
            Map<String, String> settings =
                    Map.of("semel.outbox.kafka.sink.bootstrap", bootstrap, "semel.outbox.kafka.sink.topic", topic);
            long start = System.nanoTime();
            double seconds;
            try (Dispatch node = start(new Dispatch(source, settings))) {
                seconds = finish(node, new CountDownLatch(0), start);
            }
            long records = 0;
            for (int number = 0; number < PARTITIONS; number++) {
                TopicPartition partition = new TopicPartition(topic, number);
                records += admin.listOffsets(Map.of(partition, OffsetSpec.latest()))
                        .partitionResult(partition)
                        .get()
                        .offset();
            }
            if (records != backlog.events()) {
                throw new IllegalStateException("The topic holds " + records + " records of " + backlog.events());
            }
            return seconds;
        }
    }

    /** From the return of a commit to the start of the handler, at about a hundred events a second. */
    void latency(int count) throws SQLException, InterruptedException {
        BlockingQueue<Long> handled = new ArrayBlockingQueue<>(count);
        long[] nanos = new long[count];
        try (Dispatch node = node(event -> handled.add(System.nanoTime()))) {
            for (int i = 0; i < count; i++) {
                fill(i, new Backlog(1, 0));
                long committed = System.nanoTime();
                node.wake();
                nanos[i] = handled.take() - committed;
                Thread.sleep(10);
            }
        }
        Arrays.sort(nanos);
        System.out.printf(
                "commit to handler: p50 %.2f ms, p99 %.2f ms%n", nanos[count / 2] / 1e6, nanos[count * 99 / 100] / 1e6);
    }

    /** With the statistics that autovacuum would gather within a minute. */
    void reads() throws SQLException {
        try (Connection connection = source.getConnection();
                PreparedStatement analyze = connection.prepareStatement("analyze")) {
            analyze.execute();
        }
        OutboxQuery acme = OutboxQuery.of("acme");
        time("feed of 500", () -> outbox.feed("acme", 500, null));
        time("newest 500 messages", () -> outbox.messages(acme, 500, null));
        time("one order's messages", () -> outbox.messages(acme.withAggregateId("7"), 500, null));
        time("pending messages", () -> outbox.messages(acme.withStatus(DeliveryStatus.PENDING), 500, null));
        time("dead messages", () -> outbox.messages(acme.withStatus(DeliveryStatus.DEAD), 500, null));
        time("summary", () -> outbox.destinations("acme"));
    }

    private static void time(String what, Runnable read) {
        long[] nanos = new long[15];
        for (int i = 0; i < nanos.length; i++) {
            long start = System.nanoTime();
            read.run();
            nanos[i] = System.nanoTime() - start;
        }
        Arrays.sort(nanos);
        System.out.printf(
                "  %s: median %.1f ms, worst %.1f ms%n",
                what, nanos[nanos.length / 2] / 1e6, nanos[nanos.length - 1] / 1e6);
    }

    private double finish(Dispatch node, CountDownLatch left, long start) throws InterruptedException {
        if (!left.await(LIMIT_NANOS, TimeUnit.NANOSECONDS)) {
            throw new IllegalStateException(left.getCount() + " events did not arrive in order");
        }
        while (outbox.destinations().get(0).backlog() > 0) {
            if (System.nanoTime() - start > LIMIT_NANOS) {
                throw new IllegalStateException("The backlog does not end: " + outbox.destinations());
            }
            node.wake();
            Thread.sleep(20);
        }
        return (System.nanoTime() - start) / 1e9;
    }

    private void fill(int first, Backlog backlog) throws SQLException {
        byte[] note = new byte[backlog.noteBytes() / 2];
        new Random(first).nextBytes(note);
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(FILL)) {
            statement.setString(1, HexFormat.of().formatHex(note));
            statement.setInt(2, first);
            statement.setInt(3, first + backlog.events() - 1);
            statement.executeUpdate();
        }
    }

    private Dispatch node(Consumer<OutboxEvent> work) {
        JoiningSource joining = new JoiningSource(source);
        return start(new Dispatch(joining.source(), Map.of()).handle(new Sink(work), joining::inTransaction));
    }

    private static Dispatch start(Dispatch node) {
        return node.start(task -> new Thread(task).start());
    }

    @Override
    public void close() {
        source.close();
    }

    private record Sink(Consumer<OutboxEvent> work) implements EventHandler {
        @Override
        public String name() {
            return "sink";
        }

        @Override
        public void handle(OutboxEvent event) {
            work.accept(event);
        }
    }
}
