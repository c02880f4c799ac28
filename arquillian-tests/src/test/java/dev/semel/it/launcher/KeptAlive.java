package dev.semel.it.launcher;

import dev.semel.it.harness.Node;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** One connection to the {@link Probe}. An HTTP client would hide a closed one by opening another. */
final class KeptAlive implements Closeable {
    private final Socket socket;
    private final BufferedReader answers;

    KeptAlive(Node node) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), node.port());
        socket.setSoTimeout(30_000);
        answers = new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8));
    }

    /** Sends a HEAD request, and returns the answer's status line and headers. */
    List<String> head() throws IOException {
        socket.getOutputStream()
                .write("HEAD /probe HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(StandardCharsets.UTF_8));
        return answers.lines().takeWhile(line -> !line.isEmpty()).toList();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
