package dev.semel.it.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** The files of the build under test. */
public final class Checkout {

    private Checkout() {}

    public static Path file(String relative) {
        return Path.of(System.getProperty("semel.checkout", ".."), relative)
                .toAbsolutePath()
                .normalize();
    }

    /** The packaged {@code semel} command, which unlike the root script never builds. */
    public static Path semel() {
        return file("launcher/target/semel/bin/semel");
    }

    /** A new directory under {@code target/runs}, which outlives the test so that its logs can be read. */
    public static Path scratch(String prefix) {
        try {
            return Files.createTempDirectory(
                    Files.createDirectories(file("arquillian-tests/target/runs")), prefix + "-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The text so far of a file that a process is writing; empty until it exists. */
    public static String read(Path file) {
        try {
            return Files.exists(file) ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8) : "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
