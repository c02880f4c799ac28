package dev.semel.launcher.server;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the sentence that explains a failure. Payara logs a deployment's cause, and reports only its consequence. */
final class Causes extends Handler {
    private volatile @Nullable Throwable first;

    /** The message of Semel's own exception if the chain holds one, as that names the setting; else the root's. */
    static String explain(Throwable failure) {
        List<Throwable> chain = Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(50)
                .toList();
        Throwable cause = chain.stream()
                .filter(link -> link.getClass().getName().matches("dev\\.semel\\.(?!shaded).*"))
                .findFirst()
                .orElse(chain.get(chain.size() - 1));
        String message = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
        return message.replaceAll("\\R\\s*at .*", "").replaceAll("\\s+", " ").strip();
    }

    Optional<Throwable> firstLogged() {
        return Optional.ofNullable(first);
    }

    @Override
    public synchronized void publish(LogRecord entry) {
        if (first == null && entry.getLevel().equals(Level.SEVERE)) {
            first = entry.getThrown();
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
