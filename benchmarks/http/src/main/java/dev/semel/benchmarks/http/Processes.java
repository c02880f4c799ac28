package dev.semel.benchmarks.http;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What Linux says of a process and its descendants. */
final class Processes {
    private static final int MICROS_PER_TICK = 10_000;

    private Processes() {}

    /** User and system time, that of children who have ended included. */
    static long cpuMicros(ProcessHandle root) throws IOException {
        long ticks = 0;
        for (String stat : read(root, "stat")) {
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            for (int field = 11; field <= 14; field++) {
                ticks += Long.parseLong(fields[field]);
            }
        }
        return ticks * MICROS_PER_TICK;
    }

    static long residentMebibytes(ProcessHandle root) throws IOException {
        return read(root, "status").stream()
                        .flatMap(String::lines)
                        .filter(line -> line.startsWith("VmRSS:"))
                        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                        .sum()
                / 1024;
    }

    static String output(ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(command.command().get(0) + " failed: " + output);
        }
        return output;
    }

    private static List<String> read(ProcessHandle root, String file) throws IOException {
        Stream.Builder<String> contents = Stream.builder();
        for (ProcessHandle process :
                Stream.concat(Stream.of(root), root.descendants()).toList()) {
            try {
                contents.add(Files.readString(Path.of("/proc", Long.toString(process.pid()), file)));
            } catch (IOException e) {
                if (process.isAlive() && !(e instanceof NoSuchFileException)) {
                    throw e;
                }
            }
        }
        return contents.build().toList();
    }
}
