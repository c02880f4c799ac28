package dev.semel.it.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A process that a test started, with its output in files. It inherits none of the developer's Semel settings. */
public record Program(Process process, Path outFile, Path errFile) {

    /** How a program ended. */
    public record Result(int status, String out, String err) {}

    /** Runs the packaged {@code semel} command to its end. */
    public static Result semel(Map<String, String> environment, String... arguments) {
        Stream<String> command = Stream.concat(Stream.of("sh", Checkout.semel().toString()), Stream.of(arguments));
        return run(environment, command.toArray(String[]::new));
    }

    /** Runs a command to its end, in an empty directory. */
    public static Result run(Map<String, String> environment, String... command) {
        return start(Checkout.scratch("command"), environment, List.of(command)).await();
    }

    public static Program start(Path directory, Map<String, String> environment, List<String> command) {
        try {
            Path out = Files.createTempFile(directory, "out-", ".txt");
            Path err = Files.createTempFile(directory, "err-", ".txt");
            ProcessBuilder builder = new ProcessBuilder(command)
                    .directory(directory.toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile());
            builder.environment().keySet().removeIf(name -> name.matches("SEMEL_(?!JAVA_HOME).*"));
            // The JVM announces these on standard error.
            builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
            builder.environment().putAll(environment);
            Process process = builder.start();
            process.getOutputStream().close();
            return new Program(process, out, err);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sends a signal such as {@code STOP} to a process, or with a negative id to a group, that a test started. */
    public static void signal(String name, long pid) {
        Result result = run(Map.of(), "sh", "-c", "kill -s \"$0\" -- \"$1\"", name, String.valueOf(pid));
        if (result.status() != 0) {
            throw new IllegalStateException(result.err());
        }
    }

    public String out() {
        return Checkout.read(outFile);
    }

    public String err() {
        return Checkout.read(errFile);
    }

    /** Waits for the end; after five minutes it kills the process and its descendants, and fails. */
    public Result await() {
        if (process.onExit()
                .completeOnTimeout(process, 5, TimeUnit.MINUTES)
                .join()
                .isAlive()) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            throw new AssertionError("The process did not end. It printed:\n" + out() + err());
        }
        return new Result(process.exitValue(), out(), err());
    }
}
