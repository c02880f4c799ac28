package dev.semel.it.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.it.harness.Checkout;
import dev.semel.it.harness.Program;
import dev.semel.testdb.ExternalProgram;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code ./semel} and {@code ./mvnw} in a miniature checkout, where a script stands in for Maven. */
class ScriptsIT {
    private static final String MAVEN = """
            #!/bin/sh
            case "$*" in *--version) echo "Apache Maven $VERSION"; exit; esac
            echo "maven ran with $*"
            [ -z "$BREAK" ] || exit 1
            mkdir -p launcher/target/semel/bin
            echo 'echo "$SEMEL_DATA_DIR $1"' > launcher/target/semel/bin/semel
            """;

    private final Map<String, String> environment = new HashMap<>();
    private Path checkout;

    @BeforeEach
    void layOut(@TempDir Path temporary) throws IOException {
        checkout = temporary.toRealPath().resolve("my checkout");
        for (String script : List.of("semel", "mvnw", "launcher/src/main/sh/find-jdk")) {
            Files.copy(Checkout.file(script), write(script, ""), StandardCopyOption.REPLACE_EXISTING);
        }
        for (String module : List.of("", "library/", "persistence/", "ejb-module/", "web-module/")) {
            write(module + "pom.xml", "");
        }
        write("web-module/src/main/webapp/index.html", "");
        write("tools/mvn", MAVEN).toFile().setExecutable(true);
        environment.put("PATH", checkout.resolve("tools") + ":" + System.getenv("PATH"));
        environment.put("XDG_CACHE_HOME", temporary.resolve("cache").toString());
        environment.put(
                "MVNW_DOWNLOAD_URL", temporary.resolve("maven.tar.gz").toUri().toString());
        environment.put("VERSION", "3.8.7");
    }

    @Test
    void theFirstRunBuildsOnStandardErrorAndTheSecondDoesNotBuild() {
        Program.Result first = run("semel");
        Program.Result second = run("semel");

        assertThat(first.err()).contains("maven ran with", "-Dquick");
        assertThat(first.out()).isEqualTo(checkout.resolve(".semel") + " two words\n");
        assertThat(second).isEqualTo(new Program.Result(0, first.out(), ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"pom.xml", "library/pom.xml", "web-module/src/main/webapp/index.html"})
    void anEditedSourceIsRebuilt(String file) throws IOException {
        buildAnHourAgo();
        write(file, "edited");

        assertThat(run("semel").err()).contains("maven ran");
    }

    @Test
    void aDeletedSourceIsRebuilt() throws IOException {
        buildAnHourAgo();
        Files.delete(checkout.resolve("web-module/src/main/webapp/index.html"));

        assertThat(run("semel").err()).contains("maven ran");
    }

    @Test
    void anEditedTestIsNotRebuilt() throws IOException {
        buildAnHourAgo();
        write("library/src/test/java/SomeTest.java", "");

        assertThat(run("semel").err()).isEmpty();
    }

    @Test
    void aFailedBuildRunsNothingAndIsTriedAgain() {
        environment.put("BREAK", "yes");
        Program.Result failed = run("semel");
        environment.remove("BREAK");

        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.out()).isEmpty();
        assertThat(failed.err()).contains("the build failed");
        assertThat(run("semel").err()).contains("maven ran");
    }

    @Test
    void aMissingJdkIsReportedBeforeAnyBuild() {
        environment.put("SEMEL_JAVA_HOME", checkout.toString());

        RefusalIT.assertRefused(run("semel"), "JDK 21 or later is needed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.8.7", "3.9.0", "3.10.1", "4.0.0-rc-4"})
    void aRecentInstalledMavenIsUsed(String version) {
        environment.put("VERSION", version);

        assertThat(run("mvnw").out()).isEqualTo("maven ran with two words\n");
    }

    @Test
    void anOldMavenIsPassedOverAndADownloadThatIsNotThePinnedReleaseIsRefused() throws IOException {
        ExternalProgram.require("curl");
        environment.put("VERSION", "3.8.6");
        Files.writeString(checkout.resolveSibling("maven.tar.gz"), "something else");

        Program.Result result = run("mvnw");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("its checksum differs");
        assertThat(checkout.resolveSibling("cache/semel")).isEmptyDirectory();
    }

    private void buildAnHourAgo() throws IOException {
        run("semel");
        FileTime then = FileTime.from(Instant.now().minusSeconds(3600));
        try (Stream<Path> files = Files.walk(checkout)) {
            for (Path file : files.toList()) {
                Files.setLastModifiedTime(file, then);
            }
        }
    }

    private Program.Result run(String script) {
        return Program.run(environment, checkout.resolve(script).toString(), "two words");
    }

    private Path write(String name, String content) throws IOException {
        Path file = checkout.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content);
    }
}
