package dev.semel.it.adopter;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Takes the payments example's charges on loopback, and remembers the key of each. */
final class CardGatewayStub implements AutoCloseable {
    final List<String> keys = new CopyOnWriteArrayList<>();
    volatile int status = 204;

    private final HttpServer server;

    CardGatewayStub() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.getRequestBody().readAllBytes();
            keys.add(exchange.getRequestHeaders().getFirst("Idempotency-Key"));
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/charges";
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
