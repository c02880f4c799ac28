package dev.semel.launcher.demo;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Two webhook destinations on loopback. {@code warehouse} accepts everything. {@code erp} refuses some events once, and
 * a few until they are dead; it accepts those when they are redriven.
 */
public final class Receiver implements AutoCloseable {

    private static final List<String> RETRY_DELAYS = List.of("PT1S", "PT1S");
    private static final int ENOUGH_TO_DIE = RETRY_DELAYS.size() + 1;
    private static final List<Integer> FIRST_TO_DIE = List.of(5, 9, 12);

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    /** By event id. The server has one thread, which alone touches this and the count. */
    private final Map<String, Integer> refusalsLeft = new HashMap<>();

    private int events;

    public Receiver() throws IOException {
        server.createContext("/warehouse", Receiver::accept);
        server.createContext("/erp", this::acceptOrRefuse);
        server.start();
    }

    /** The variables that make a server deliver here. */
    public Map<String, String> settings() {
        String address = "http://127.0.0.1:" + server.getAddress().getPort();
        byte[] bytes = new byte[32];
        new SecureRandom().nextBytes(bytes);
        String secret = "whsec_" + Base64.getEncoder().encodeToString(bytes);
        return Map.ofEntries(
                Map.entry("SEMEL_OUTBOX_WEBHOOK_ERP_URL", address + "/erp"),
                Map.entry("SEMEL_OUTBOX_WEBHOOK_ERP_SECRET", secret),
                Map.entry("SEMEL_OUTBOX_WEBHOOK_WAREHOUSE_URL", address + "/warehouse"),
                Map.entry("SEMEL_OUTBOX_WEBHOOK_WAREHOUSE_SECRET", secret),
                Map.entry("SEMEL_OUTBOX_RETRY_DELAYS", String.join(",", RETRY_DELAYS)));
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void acceptOrRefuse(HttpExchange exchange) throws IOException {
        String id = String.valueOf(exchange.getRequestHeaders().getFirst("webhook-id"));
        int left = refusalsLeft.computeIfAbsent(id, unseen -> refusalsFor(++events));
        if (left == 0) {
            refusalsLeft.remove(id);
            accept(exchange);
            return;
        }
        refusalsLeft.put(id, left - 1);
        byte[] excuse = "The ledger is locked".getBytes(StandardCharsets.UTF_8);
        try (exchange) {
            exchange.sendResponseHeaders(500, excuse.length);
            exchange.getResponseBody().write(excuse);
        }
    }

    private static int refusalsFor(int number) {
        if (FIRST_TO_DIE.contains(number) || number % 200 == 0) {
            return ENOUGH_TO_DIE;
        }
        return number % 5 == 1 ? 1 : 0;
    }

    private static void accept(HttpExchange exchange) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(204, -1);
        }
    }
}
