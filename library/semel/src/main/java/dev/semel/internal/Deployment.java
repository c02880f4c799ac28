package dev.semel.internal;

/** Whether a container runs this copy of the library. Asking loads no Jakarta class, so unit tests of entities can. */
final class Deployment {
    private static volatile boolean running;

    private Deployment() {}

    static void started() {
        running = true;
    }

    static boolean isRunning() {
        return running;
    }
}
