package dev.semel.launcher;

import dev.semel.SemelException;
import dev.semel.launcher.demo.Office;
import dev.semel.launcher.demo.Receiver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "demo",
        description = "Serves sample orders, retries and a receiver that sometimes fails. Keeps nothing when it stops.")
final class DemoCommand implements Callable<Integer> {

    /** With any of these, made-up orders would reach something real. */
    private static final String REAL_SYSTEMS = "SEMEL_(DB_URL|JWT_.*|OUTBOX_(WEBHOOK|KAFKA)_.*)";

    private static final String TOUR = """

            The demo's orders are in place, and more keep coming. In the console, search for the key %s.
            Nobody may approve their own order. To approve one of yours, open this as grace in the same tab:
              %s/#token=%s
            Other semel commands take --data-dir %s, which is removed when the demo stops.
            """;

    @Mixin
    Service service;

    @Override
    public Integer call() throws IOException {
        refuseRealSystems();
        Path directory = Files.createTempDirectory("semel-demo-");
        try (Receiver receiver = new Receiver();
                Office office = new Office()) {
            DataDirectory data = DataDirectory.at(directory);
            service.run(data, receiver.settings(), running -> {
                DevelopmentIssuer issuer = running.issuer().orElseThrow();
                office.open(running.address(), (user, role) -> token(issuer, user, role));
                String grace = token(issuer, "grace", "approver");
                System.out.print(Greeting.of(running)
                        + TOUR.formatted(Office.RETRIED_KEY, running.address(), grace, data.root()));
            });
        } catch (SemelException e) {
            boolean namesTheLog = String.valueOf(e.getMessage()).endsWith(".log");
            throw namesTheLog ? new SemelException(e.getMessage() + " (now removed; --verbose shows it).") : e;
        } finally {
            PathUtils.deleteDirectory(directory);
        }
        return 0;
    }

    private static String token(DevelopmentIssuer issuer, String user, String role) {
        return issuer.token(user, "acme", List.of(role), Duration.ofDays(1));
    }

    private static void refuseRealSystems() {
        List<String> set = System.getenv().keySet().stream()
                .filter(name ->
                        name.matches(REAL_SYSTEMS) && Environment.text(name).isPresent())
                .sorted()
                .toList();
        if (!set.isEmpty()) {
            throw new SemelException("The demo makes up orders, so it uses only its own database, tokens and receiver."
                    + " Unset " + String.join(" and ", set) + ".");
        }
    }
}
