package dev.semel.launcher;

import java.util.concurrent.CompletableFuture;

/** Turns SIGTERM and Ctrl-C into a request, so that a command unwinds as usual and chooses its own exit status. */
final class Termination {
    private static final CompletableFuture<Integer> STATUS = new CompletableFuture<>();

    private Termination() {}

    /** From this call on, a signal completes the result and the JVM lives until the command has returned. */
    static CompletableFuture<?> requested() {
        CompletableFuture<Boolean> requested = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            requested.complete(true);
            Runtime.getRuntime().halt(STATUS.join());
        }));
        return requested;
    }

    static void finished(int status) {
        STATUS.complete(status);
    }
}
