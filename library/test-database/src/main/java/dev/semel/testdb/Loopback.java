package dev.semel.testdb;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Where the servers of tests and benchmarks listen. */
public final class Loopback {
    /** Below the range that the system hands to outgoing connections, so a port stays free while its server starts. */
    private static final AtomicInteger NEXT_PORT =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(20_000, 30_000));

    private Loopback() {}

    /** A free port that no earlier call returned. */
    public static int freePort() {
        while (true) {
            try (var socket = new ServerSocket(NEXT_PORT.incrementAndGet(), 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (IOException taken) {
                // Try the next one.
            }
        }
    }
}
