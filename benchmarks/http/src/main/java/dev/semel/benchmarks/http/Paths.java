package dev.semel.benchmarks.http;

import java.io.IOException;
import java.net.http.HttpRequest;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Times single requests, one after another, on one side. */
final class Paths {
    private static final List<String> PAGES = List.of(
            "/api/orders",
            "/api/orders?status=SUBMITTED&limit=500",
            "/api/audit",
            "/api/audit?actor=caller-0&order=newest&limit=500",
            "/api/commands?key=replay-7",
            "/api/events?limit=500",
            "/api/outbox?limit=500");

    private final Side side;
    private final Random random = new Random(1);

    private interface Call {
        HttpRequest.Builder next();
    }

    Paths(Side side) {
        this.side = side;
    }

    void printOrderSizes() throws IOException, InterruptedException {
        double[] millis = new double[2];
        for (int pass = 0; pass < 2; pass++) {
            millis[0] = median(() -> order(100), 201, 400);
            millis[1] = median(() -> order(1_000), 201, 200);
        }
        side.ledger.add(2 * (400 + 200), 0);
        System.out.printf(
                "%nCreating an order of 100 lines takes %.2f ms, and of 1,000 lines %.2f ms: %.1f times as long%n",
                millis[0], millis[1], millis[1] / millis[0]);
    }

    void printReads() throws IOException, InterruptedException {
        long entries = Postgres.number(side.database, "select count(*) from semel_audit_entry");
        System.out.printf("%nWith %,d commands stored%n%n| GET | Median ms |%n|---|---|%n", entries);
        for (String path : PAGES) {
            System.out.printf("| `%s` | %.1f |%n", path, median(() -> side.request(path), 200, 100));
        }
        long start = System.nanoTime();
        String chain = Side.send(side.request("/api/audit/verify"), 200).body();
        if (!chain.contains("\"valid\":true")) {
            throw new IllegalStateException("The chain is broken: " + chain);
        }
        long verified = System.nanoTime();
        Side.drain(side.request("/api/audit/export"));
        System.out.printf(
                "| `/api/audit/verify`, once | %,d |%n| `/api/audit/export`, once | %,d |%n",
                (verified - start) / 1_000_000, (System.nanoTime() - verified) / 1_000_000);
    }

    private HttpRequest.Builder order(int size) {
        String lines = IntStream.range(0, size)
                .mapToObj(i -> "{\"sku\":\"SKU-" + Long.toHexString(random.nextLong()) + "\",\"quantity\":"
                        + (1 + random.nextInt(900)) + ",\"unitPrice\":\"" + random.nextInt(5_000) + "."
                        + random.nextInt(100) + "\"}")
                .collect(Collectors.joining(","));
        return side.request("/api/orders")
                .header("Content-Type", "application/json")
                .header("Idempotency-Key", UUID.randomUUID().toString())
                .POST(HttpRequest.BodyPublishers.ofString(
                        "{\"supplier\":\"Contoso\",\"currency\":\"USD\",\"lines\":[" + lines + "]}"));
    }

    private static double median(Call call, int status, int times) throws IOException, InterruptedException {
        double[] millis = new double[times];
        for (int i = 0; i < times; i++) {
            HttpRequest.Builder request = call.next();
            long start = System.nanoTime();
            Side.send(request, status);
            millis[i] = (System.nanoTime() - start) / 1e6;
        }
        return Comparison.median(Arrays.stream(millis));
    }
}
