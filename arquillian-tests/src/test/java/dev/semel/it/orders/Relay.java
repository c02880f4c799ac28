package dev.semel.it.orders;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.semel.testdb.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;

/** Stands between a node and its PostgreSQL, on loopback, and breaks their connections. */
final class Relay implements AutoCloseable {
    private final TestDatabase database;
    private final URI target;
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"));
    private final Set<Socket> open = ConcurrentHashMap.newKeySet();
    private final AtomicReference<String> marker = new AtomicReference<>();
    private volatile boolean down;

    Relay(TestDatabase database) throws IOException {
        this.database = database;
        target = URI.create(database.url().substring("jdbc:".length()));
        inBackground(this::accept);
    }

    /** The same database, through here and in the clear. */
    TestDatabase database() {
        String url = "jdbc:postgresql://127.0.0.1:" + listener.getLocalPort() + target.getPath() + "?sslmode=disable";
        return new TestDatabase(url, database.user(), database.password());
    }

    /** The next transaction that sends this text commits, but its connection is cut before it hears so. */
    void loseTheCommitOf(String text) {
        marker.set(text);
    }

    void setDown(boolean isDown) throws IOException {
        down = isDown;
        if (isDown) {
            for (Socket socket : open) {
                socket.close();
            }
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        setDown(true);
    }

    private Void accept() throws IOException {
        while (true) {
            Socket node = listener.accept();
            open.add(node);
            if (down) {
                node.close();
                continue;
            }
            Socket server = new Socket(target.getHost(), target.getPort() < 0 ? 5432 : target.getPort());
            AtomicBoolean marked = new AtomicBoolean();
            inBackground(() -> copy(node, server, sent -> {
                String text = marker.get();
                if (text != null && sent.contains(text) && marker.compareAndSet(text, null)) {
                    marked.set(true);
                }
                return true;
            }));
            inBackground(() -> copy(server, node, answer -> !(marked.get() && answer.contains("COMMIT\0"))));
        }
    }

    private static Void copy(Socket from, Socket to, Predicate<String> passes) throws IOException {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[65_536];
            int length = from.getInputStream().read(buffer);
            while (length >= 0 && passes.test(new String(buffer, 0, length, ISO_8859_1))) {
                to.getOutputStream().write(buffer, 0, length);
                length = from.getInputStream().read(buffer);
            }
        }
        return null;
    }

    /** The work ends with an exception when its socket is closed, which is how it is meant to end. */
    private static void inBackground(Callable<Void> work) {
        Thread thread = new Thread(new FutureTask<>(work));
        thread.setDaemon(true);
        thread.start();
    }
}
