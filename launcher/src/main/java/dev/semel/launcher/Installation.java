package dev.semel.launcher;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.IOUtils;

/** The files that ship with the command, under the directory that its script passes as {@code semel.home}. */
final class Installation {
    private static final Path HOME = Path.of(Objects.requireNonNull(System.getProperty("semel.home"), "semel.home"));

    static final Path LAUNCHER = HOME.resolve("lib/launcher.jar");
    static final Path PAYARA = HOME.resolve("server/payara-micro.jar");
    static final Path WAR = HOME.resolve("server/semel.war");

    private Installation() {}

    static String resource(String name) throws IOException {
        return IOUtils.resourceToString("/dev/semel/launcher/" + name, StandardCharsets.UTF_8);
    }
}
