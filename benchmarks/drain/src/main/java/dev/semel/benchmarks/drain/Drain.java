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
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Runs the dispatcher with its default settings in plain Java, on a PostgreSQL whose commits wait for the disk. */
public final class Drain implements AutoCloseable {
    private static final int EVENTS_PER_ORDER = 4;

    private static final String FILL = """
            insert into semel_outbox_message
                (id, command_id, occurred_at, number, tenant, aggregate_type, aggregate_id, type, data)
            select (lpad(to_hex(n), 16, '0') || left(md5(n::text), 16))::uuid, gen_random_uuid(), clock_timestamp(),
                   n % 4 + 1, 'acme', 'PurchaseOrder', n / 4, 'dev.semel.order.edited',
                   json_build_object('orderId', gen_random_uuid(), 'version', n % 4 + 1, 'actor', 'ada')
            from generate_series(?, ?) as n
            """;

    private final EmbeddedPostgres server;
    private final HikariDataSource source = new HikariDataSource();
    private final Outbox outbox = new Outbox(source);

    /** The embedded server is started with {@code -F}, which a later option overrides. */
    private Drain() throws IOException {
        server = EmbeddedPostgres.builder()
                .setServerConfig("fsync", "on")
                .setServerConfig("synchronous_commit", "on")
                .setOutputRedirector(ProcessBuilder.Redirect.DISCARD)
                .start();
        source.setJdbcUrl(server.getJdbcUrl("postgres", "postgres"));
        Migrations.SEMEL.apply(source);
    }

    public static void main(String[] arguments) throws Exception {
        Logger.getLogger("").setLevel(Level.WARNING);
        for (int size : new int[] {100_000, 100_000, 200_000, 1_000_000}) {
            try (Drain drain = new Drain()) {
                drain.toHandler(size);
            }
        }
        try (Drain drain = new Drain()) {
            drain.latency(1000);
        }
        try (Drain drain = new Drain()) {
            drain.toWebhook(30_000);
        }
    }

    private void toHandler(int size) throws SQLException, InterruptedException {
        fill(0, size);
        long[] reached = new long[size / EVENTS_PER_ORDER];
        CountDownLatch left = new CountDownLatch(size);
        long start = System.nanoTime();
        try (Dispatch node = node(event -> {
            if (Long.valueOf(++reached[Integer.parseInt(event.aggregateId())]).equals(event.number())) {
                left.countDown();
            }
        })) {
            finish(node, left, "handler", size, start);
        }
        if (size == 1_000_000) {
            reads();
        }
    }

    private void toWebhook(int size) throws IOException, SQLException, InterruptedException {
        fill(0, size);
        CountDownLatch left = new CountDownLatch(size);
        HttpServer receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 128);
        receiver.createContext("/", exchange -> {
            try (exchange) {
                exchange.getRequestBody().readAllBytes();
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
            finish(node, left, "webhook", size, start);
        } finally {
            receiver.stop(0);
        }
    }

    /** From the return of a commit to the start of the handler, at about a hundred events a second. */
    private void latency(int count) throws SQLException, InterruptedException {
        BlockingQueue<Long> handled = new ArrayBlockingQueue<>(count);
        long[] nanos = new long[count];
        try (Dispatch node = node(event -> handled.add(System.nanoTime()))) {
            for (int i = 0; i < count; i++) {
                fill(i, 1);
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
    private void reads() throws SQLException {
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

    private static void time(String what, Supplier<?> read) {
        long[] nanos = new long[15];
        for (int i = 0; i < nanos.length; i++) {
            long start = System.nanoTime();
            read.get();
            nanos[i] = System.nanoTime() - start;
        }
        Arrays.sort(nanos);
        System.out.printf(
                "  %s: median %.1f ms, worst %.1f ms%n",
                what, nanos[nanos.length / 2] / 1e6, nanos[nanos.length - 1] / 1e6);
    }

    private void finish(Dispatch node, CountDownLatch left, String kind, int size, long start)
            throws InterruptedException {
        if (!left.await(5, TimeUnit.MINUTES)) {
            throw new IllegalStateException(left.getCount() + " events did not arrive in order");
        }
        while (outbox.destinations().get(0).backlog() > 0) {
            node.wake();
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        System.out.printf("%s, %,d events: %.1f s, %,.0f a second%n", kind, size, seconds, size / seconds);
    }

    private void fill(int first, int count) throws SQLException {
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(FILL)) {
            statement.setInt(1, first);
            statement.setInt(2, first + count - 1);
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
    public void close() throws IOException {
        source.close();
        server.close();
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
