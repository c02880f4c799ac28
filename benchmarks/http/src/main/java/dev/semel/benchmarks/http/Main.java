package dev.semel.benchmarks.http;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.logging.Level;
import java.util.logging.Logger;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs from the root of the checkout, on the JDK that both sides then use. Tables go to standard output. */
@Command(name = "benchmarks/run http", mixinStandardHelpOptions = true)
public final class Main implements Callable<Integer> {

    enum Part {
        HEADLINE,
        CONNECTIONS,
        CALLERS,
        UNCACHED
    }

    @Option(names = "--only", split = ",", description = "Some of ${COMPLETION-CANDIDATES}.")
    Set<Part> parts = EnumSet.allOf(Part.class);

    @Option(names = "--rounds", description = "Of the headline; the other parts run three.")
    int rounds = 5;

    @Option(names = "--seconds", description = "Of each headline round; the other parts take half.")
    int seconds = 6;

    public static void main(String[] arguments) {
        Logger.getLogger("").setLevel(Level.WARNING);
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        Path directory = Files.createTempDirectory("semel-benchmark");
        try (Postgres postgres = new Postgres(directory.resolve("postgres"))) {
            compare(new Lab(directory, postgres, Issuer.create(directory)));
        }
        return 0;
    }

    private void compare(Lab lab) throws Exception {
        int brief = Math.max(2, seconds / 2);
        try (Side semel = Side.semel(lab, "semel", Map.of());
                Side spring = Side.spring(lab)) {
            Load warming = new Load(lab, 16, false, brief);
            Comparison.warmUp(semel, warming);
            Comparison.warmUp(spring, warming);
            Comparison both = new Comparison(semel, spring);
            if (parts.contains(Part.HEADLINE)) {
                both.print("16 connections", new Load(lab, 16, false, seconds), rounds, true);
            }
            if (parts.contains(Part.CONNECTIONS)) {
                both.print("1 connection", new Load(lab, 1, false, brief), 3, false);
                both.print("128 connections", new Load(lab, 128, false, brief), 3, false);
            }
            if (parts.contains(Part.CALLERS)) {
                both.print("1,000 callers", new Load(lab, 16, true, brief), 3, false);
            }
            if (parts.contains(Part.UNCACHED)) {
                try (Side uncached = Side.semel(lab, "uncached", Map.of("SEMEL_JWT_CACHE_SIZE", "0"))) {
                    Comparison.warmUp(uncached, warming);
                    new Comparison(uncached, spring).print("Token cache off", warming, 3, false);
                    uncached.ledger.check();
                }
            }
            System.out.println();
            for (Side side : new Side[] {semel, spring}) {
                System.out.printf(
                        "%s: first answer after %.1f s; %d MiB resident; %s%n",
                        side.name,
                        side.startedIn().toMillis() / 1000.0,
                        Processes.residentMebibytes(side.handle()),
                        side.ledger.check());
            }
        }
    }
}
