package dev.semel.it.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.semel.it.harness.Checkout;
import dev.semel.it.harness.Node;
import dev.semel.it.harness.Program;
import dev.semel.it.harness.Sockets;
import dev.semel.it.harness.Sql;
import dev.semel.testdb.TestDatabase;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What a running {@code semel serve} looks like. */
class ServeIT {
    private static Node node;
    private static Embedded postgres;

    @BeforeAll
    static void start() {
        node = Node.embedded()
                .dataDirectory(Checkout.scratch("serve").resolve("it's my data"))
                .env("SEMEL_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseG1GC -Xmx300m -Dprobe='two words'")
                .war(Probe.war())
                .start();
        postgres = Embedded.of(node);
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void commitsAreDurable() {
        assertThat(new Sql(postgres.database())
                        .column("select setting from pg_settings"
                                + " where name in ('fsync', 'synchronous_commit', 'full_page_writes')"))
                .containsExactly("on", "on", "on");
    }

    @Test
    void theDatabaseDemandsItsPassword() {
        TestDatabase wrong = new TestDatabase(postgres.database().url(), "semel", "postgres");

        assertThatThrownBy(() -> wrong.execute("select 1")).cause().hasMessageContaining("authentication failed");
        assertThat(new Sql(postgres.database()).column("select distinct auth_method from pg_hba_file_rules"))
                .containsExactly("scram-sha-256");
    }

    @Test
    void onlyTheServiceAndTheDatabaseListenAndOnlyOnLoopback() {
        assertThat(Sockets.listening(node.launcher().process().pid())).isEmpty();
        for (ProcessHandle process : List.of(node.server(), postgres.process())) {
            assertThat(Sockets.listening(process.pid()))
                    .singleElement()
                    .asString()
                    .matches(Sockets.LOOPBACK);
        }
    }

    @Test
    void secretsAreInNoCommandLineOrLogAndOnlyTheirOwnerCanReadThem() throws IOException {
        assertThat(List.of(
                        node.server().info().commandLine().orElseThrow(),
                        postgres.process().info().commandLine().orElseThrow(),
                        node.launcher().out(),
                        node.log()))
                .noneMatch(text ->
                        text.isEmpty() || text.contains(postgres.database().password()));
        for (String secret : List.of("postgres-password", "development-key.json")) {
            assertThat(Files.getPosixFilePermissions(node.dataDirectory().resolve(secret)))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
    }

    @Test
    void javaOptionsReachTheServerAndReplaceItsHeapAndCollector() {
        assertThat(node.http().get("/probe").body()).isEqualTo("two words");
    }

    @Test
    void payaraAcceptsEverySettingAndTheStartIsQuiet() {
        assertThat(node.log()).doesNotContain("Boot Command", "SEVERE");
        assertThat(node.launcher().err()).isEmpty();
    }

    @Test
    void answersDoNotNameTheServer() {
        assertThat(node.http().get("/probe").expect(200).headers().map().keySet())
                .map(String::toLowerCase)
                .doesNotContain("server", "x-powered-by");
    }

    @Test
    void oneConnectionCarriesMoreRequestsThanPayarasDefaultLimit() throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), node.port())) {
            socket.setSoTimeout(30_000);
            var answers = new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8));
            for (int request = 0; request < 300; request++) {
                socket.getOutputStream()
                        .write("HEAD /probe HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(StandardCharsets.UTF_8));

                assertThat(answers.lines().takeWhile(line -> !line.isEmpty()).toList())
                        .contains("HTTP/1.1 200 OK");
            }
        }
    }

    @Test
    void aSecondServeOnTheDataDirectoryIsRefusedAndLeavesTheFirstRunning() {
        Program.Result second =
                Node.embedded().dataDirectory(node.dataDirectory()).startExpectingFailure();

        RefusalIT.assertRefused(second, "is in use by another semel serve");
        node.http().post("/probe").expect(200);
    }
}
