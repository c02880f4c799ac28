package dev.semel.launcher;

import dev.semel.SemelException;
import dev.semel.launcher.server.ServerMain;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;

/** The process that runs Payara Micro and the application; {@link ServerMain} is its other side. */
final class Server implements Closeable {
    private static final long STOP_SECONDS = ServerMain.DRAIN_SECONDS + 30;

    private final Path work;
    private final ServerLog log;
    private final Process process;
    private final CompletableFuture<Boolean> ready = new CompletableFuture<>();

    /** Completes, with the reason, when the process has ended. */
    private final CompletableFuture<String> ended = new CompletableFuture<>();

    /** Starts the process. Secrets belong in {@code settings}, which become its environment variables. */
    Server(DataDirectory data, InetSocketAddress address, Path war, Map<String, String> settings, ServerLog log)
            throws IOException {
        this.log = log;
        work = data.scratch(name(address));
        ProcessBuilder builder =
                new ProcessBuilder(new ServerInvocation(address, war, work).command()).redirectErrorStream(true);
        builder.environment().putAll(settings);
        process = builder.start();
        Files.writeString(work.resolve("pid"), String.valueOf(process.pid()));
        new Thread(this::readOutput, "server-output").start();
    }

    /** Tells apart the servers that share a data directory. */
    static String name(InetSocketAddress address) {
        return "server-" + address.getPort();
    }

    /** Waits out the server of a launcher that was killed: it is stopping by itself, and may still hold the port. */
    static void awaitPredecessor(DataDirectory data, InetSocketAddress address) throws IOException {
        Path work = data.resolve(name(address));
        String pid = Files.exists(work.resolve("pid")) ? Files.readString(work.resolve("pid")) : "";
        if (pid.matches("\\d{1,18}")) {
            ProcessHandle.of(Long.parseLong(pid))
                    .filter(found -> found.info().commandLine().orElse("").contains(work.toString()))
                    .ifPresent(Server::awaitEnd);
        }
    }

    /** Blocks until requests are answered; false if {@code cancelled} completes first. */
    boolean awaitReady(CompletableFuture<?> cancelled) {
        await(CompletableFuture.anyOf(ready, cancelled));
        return !cancelled.isDone();
    }

    /** Blocks until {@code event} completes, and fails if the server ends first. */
    void await(CompletableFuture<?> event) {
        CompletableFuture.anyOf(event, ended).join();
        if (!event.isDone()) {
            throw new SemelException(ended.join() + " See " + log.file());
        }
    }

    /** Lets running requests finish. A server that has not started yet has none. */
    @Override
    public void close() throws IOException {
        if (!ready.isDone()) {
            process.toHandle().destroyForcibly();
        }
        process.getOutputStream().close();
        awaitEnd(process.toHandle());
        ended.join();
        PathUtils.deleteDirectory(work);
    }

    private static void awaitEnd(ProcessHandle server) {
        server.onExit()
                .completeOnTimeout(server, STOP_SECONDS, TimeUnit.SECONDS)
                .join();
        server.destroyForcibly();
        server.onExit().join();
    }

    private void readOutput() {
        String failure = "";
        String first = "";
        try (var output = process.inputReader(StandardCharsets.UTF_8)) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                log.append(line);
                if (line.equals(ServerMain.READY)) {
                    ready.complete(true);
                } else if (line.startsWith(ServerMain.FAILED) && !ready.isDone()) {
                    failure = line.substring(ServerMain.FAILED.length());
                } else if (first.isEmpty() && !line.startsWith("Picked up ")) {
                    first = line;
                }
            }
        } catch (IOException e) {
            log.append("Cannot read the server's output: " + e);
        }
        int status = process.onExit().join().exitValue();
        if (!failure.isEmpty()) {
            ended.complete(failure.endsWith(".") ? failure : failure + ".");
        } else if (ready.isDone() || status != 1) {
            ended.complete("The server ended unexpectedly, with status " + status + ".");
        } else {
            ended.complete("The server's JVM did not start: " + first + ".");
        }
    }
}
