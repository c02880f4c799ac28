package dev.semel.launcher.server;

import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.logging.Filter;
import java.util.logging.Level;
import java.util.logging.LogRecord;

/**
 * Grizzly logs a stack trace for each request that finds the queue full, on the thread that reads all requests. This
 * makes it one line every few seconds, so that refusing stays cheap.
 */
final class OverloadLogFilter implements Filter {
    private static final long INTERVAL = TimeUnit.SECONDS.toNanos(5);

    private long lastLogged = System.nanoTime() - INTERVAL;

    @Override
    public synchronized boolean isLoggable(LogRecord entry) {
        if (!(entry.getThrown() instanceof RejectedExecutionException)) {
            return true;
        }
        if (System.nanoTime() - lastLogged < INTERVAL) {
            return false;
        }
        lastLogged = System.nanoTime();
        entry.setLevel(Level.WARNING);
        entry.setMessage("Overloaded: the request queue (SEMEL_HTTP_QUEUE) is full, so connections are being closed");
        entry.setThrown(null);
        return true;
    }
}
