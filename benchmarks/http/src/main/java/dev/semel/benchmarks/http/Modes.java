package dev.semel.benchmarks.http;

import dev.semel.benchmarks.http.Load.Mode;
import dev.semel.benchmarks.http.Load.Round;
import dev.semel.benchmarks.http.probe.ModesResource;
import dev.semel.testdb.ServiceWar;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What each completion mode costs in the container, with a resource method that does nothing. */
final class Modes {
    private static final List<String> NAMES = List.of("joined", "autonomous");
    private static final int WARM_UPS = 5;

    private Modes() {}

    static void print(Lab lab, int seconds) throws IOException, InterruptedException {
        Path war = ServiceWar.with(Path.of("benchmarks/http/target/classes"), "probe", lab.directory());
        try (Side side =
                Side.semel(lab, "modes", Map.of("SEMEL_LEASE_DATASOURCE", ModesResource.LEASES), "--war=" + war)) {
            for (int pass = 0; pass < WARM_UPS; pass++) {
                for (String name : NAMES) {
                    new Load(lab, 2, false, seconds).measure(side, Mode.CREATE, "/api/modes/" + name);
                }
            }
            System.out.printf("%nA command that does nothing, one round each%n%n");
            System.out.printf("| Mode | Requests/s | p99 ms | Round trips | Commits |%n|---|---|---|---|---|%n");
            for (String name : NAMES) {
                Round round = new Load(lab, 16, false, seconds).measure(side, Mode.CREATE, "/api/modes/" + name);
                System.out.printf(
                        "| %s | %,.0f | %.1f | %.1f | %.2f |%n",
                        name, round.rate(), round.p99(), round.roundTrips(), round.commits());
            }
            side.ledger.checkRecords();
        }
    }
}
