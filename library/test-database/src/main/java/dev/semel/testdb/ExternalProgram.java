package dev.semel.testdb;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Finds a program that a test needs and that Maven cannot provide. */
public final class ExternalProgram {

    private ExternalProgram() {}

    /**
     * The first of these names, or absolute paths, that is installed. If none is, the test is skipped with a notice;
     * with {@code CI=true} it fails instead.
     */
    public static Path require(String... alternatives) {
        String[] directories = (System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator, -1);
        Optional<Path> found = Stream.of(alternatives)
                .flatMap(name -> Stream.of(directories)
                        .map(directory -> Path.of(directory).resolve(name)))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
        if (found.isPresent()) {
            return found.get();
        }
        String missing = String.join(" or ", alternatives) + " is not installed";
        if ("true".equals(System.getenv("CI"))) {
            throw new AssertionError(missing + ", and CI=true requires it");
        }
        System.err.println("Skipping a test: " + missing);
        return Assumptions.abort(missing);
    }
}
