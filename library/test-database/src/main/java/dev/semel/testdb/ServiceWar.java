package dev.semel.testdb;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The built service with a benchmark's own classes in it. */
public final class ServiceWar {
    private ServiceWar() {}

    /**
     * Writes the WAR to the directory. The working directory must be the root of the checkout.
     *
     * @param packages a pattern for the last part of the names of the packages to add
     */
    public static Path with(Path classes, String packages, Path directory) throws IOException {
        Path war = Files.copy(Path.of("web-module/target/semel.war"), directory.resolve("semel.war"));
        try (FileSystem zip = FileSystems.newFileSystem(war);
                Stream<Path> files = Files.walk(classes)) {
            for (Path file : files.filter(path -> path.toString().matches(".*/(" + packages + ")/[^/]+\\.class"))
                    .toList()) {
                Path copy =
                        zip.getPath("WEB-INF/classes", classes.relativize(file).toString());
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
        return war;
    }
}
