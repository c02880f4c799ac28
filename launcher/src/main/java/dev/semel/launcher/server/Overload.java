package dev.semel.launcher.server;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Wraps the strategy by which Grizzly hands a readable connection to a worker, and answers 503 if the queue is full.
 * Grizzly would close the connection and log a stack trace. This runs on the thread that accepts all requests, so it
 * parses nothing and never blocks.
 */
final class Overload implements InvocationHandler {
    private static final Logger LOG = Logger.getLogger(Overload.class.getName());
    private static final long LOG_INTERVAL = TimeUnit.SECONDS.toNanos(5);

    /** Closing on unread bytes resets the connection, which could destroy the answer before the client reads it. */
    private static final long LINGER_MILLIS = 500;

    private static final String BODY = """
            {"type":"urn:semel:problem:overloaded","title":"Overloaded","status":503,\
            "detail":"This node has too many requests waiting; retry, with the same key if this was a command"}""";

    private static final byte[] ANSWER = """
            HTTP/1.1 503 Service Unavailable\r
            Retry-After: 1\r
            Connection: close\r
            Content-Type: application/problem+json\r
            Content-Length: %s\r
            \r
            %s""".formatted(BODY.length(), BODY).getBytes(StandardCharsets.US_ASCII);

    private final Object strategy;
    private final ScheduledExecutorService closer = Executors.newSingleThreadScheduledExecutor();
    private long lastLogged = System.nanoTime() - LOG_INTERVAL;

    Overload(Object strategy) {
        this.strategy = strategy;
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(strategy, arguments);
        } catch (InvocationTargetException e) {
            if (!(e.getCause() instanceof RejectedExecutionException)) {
                throw e.getTargetException();
            }
            refuse(arguments[0]);
            return true;
        }
    }

    private void refuse(Object connection) throws Exception {
        warn();
        closer.schedule(() -> Payara.call(connection, "closeSilently"), LINGER_MILLIS, TimeUnit.MILLISECONDS);
        // The answer to an earlier request may still be on its way out.
        if (Payara.call(Payara.call(connection, "getAsyncWriteQueue"), "isEmpty")
                .equals(true)) {
            try {
                ((SocketChannel) Payara.call(connection, "getChannel")).write(ByteBuffer.wrap(ANSWER));
            } catch (IOException e) {
                LOG.log(Level.FINE, "A refused client had already gone", e);
            }
        }
    }

    private synchronized void warn() {
        if (System.nanoTime() - lastLogged >= LOG_INTERVAL) {
            lastLogged = System.nanoTime();
            LOG.warning("Overloaded: the request queue (SEMEL_HTTP_QUEUE) is full, so requests get 503");
        }
    }
}
