package dev.semel.benchmarks.http;

import dev.semel.benchmarks.http.Load.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs from the root of the checkout, on the JDK that both sides then use. Tables go to standard output. */
@Command(name = "benchmarks/run http", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class Main implements Callable<Integer> {
    private static final Set<Part> AGAINST_SPRING = EnumSet.range(Part.HEADLINE, Part.UNCACHED);

    enum Part {
        HEADLINE,
        CONNECTIONS,
        CALLERS,
        UNCACHED,
        PATHS,
        GROWTH,
        HEAP,
        MODES,
        EAR
    }

    @Option(names = "--parts", split = ",", description = "Some of ${COMPLETION-CANDIDATES}.")
    Set<Part> parts = EnumSet.copyOf(AGAINST_SPRING);

    @Option(names = "--rounds", description = "Of the headline; the other parts run three.")
    int rounds = 5;

    @Option(names = "--seconds", description = "Of each headline round; most other parts take half.")
    int seconds = 6;

    @Option(names = "--rows", description = "In each table, at the end of the part GROWTH.")
    long rows = 5_000_000;

    @Option(names = "--postgres", description = "An installation to use in place of the embedded binaries.")
    @Nullable
    Path installation;

    @Option(names = "--payara", description = "Payara Server 6, for the part EAR.")
    Path payara = Path.of("arquillian-tests/target/payara6");

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        Path directory = Files.createTempDirectory("semel-benchmark");
        if (installation != null) {
            System.setProperty("postgres", installation.toString());
        }
        try (Postgres postgres = new Postgres()) {
            Lab lab = new Lab(directory, postgres, Issuer.create(directory));
            if (!Collections.disjoint(parts, EnumSet.range(Part.HEADLINE, Part.PATHS))) {
                measureWarm(lab);
            }
            if (parts.contains(Part.GROWTH)) {
                Growth.print(lab, rows, seconds);
            }
            if (parts.contains(Part.HEAP)) {
                SmallHeap.print(lab, 3 * seconds);
            }
            if (parts.contains(Part.MODES)) {
                Modes.print(lab, seconds);
            }
            if (parts.contains(Part.EAR)) {
                measureEar(lab);
            }
        }
        return 0;
    }

    private Load brief(Lab lab, int connections, boolean manyCallers) {
        return new Load(lab, connections, manyCallers, Math.max(2, seconds / 2));
    }

    private void measureWarm(Lab lab) throws IOException, InterruptedException {
        try (Side semel = Side.semel(lab, "semel", Map.of())) {
            Comparison.warmUp(semel, brief(lab, 16, false));
            if (!Collections.disjoint(parts, AGAINST_SPRING)) {
                compare(lab, semel);
            }
            if (parts.contains(Part.PATHS)) {
                Paths paths = new Paths(semel);
                paths.printReads();
                paths.printOrderSizes();
            }
            System.out.println("\nsemel: " + semel.ledger.check());
        }
    }

    private void compare(Lab lab, Side semel) throws IOException, InterruptedException {
        try (Side spring = Side.spring(lab)) {
            Comparison.warmUp(spring, brief(lab, 16, false));
            Comparison both = new Comparison(semel, spring);
            if (parts.contains(Part.HEADLINE)) {
                both.print("16 connections", new Load(lab, 16, false, seconds), rounds, true);
                for (Side side : List.of(semel, spring)) {
                    System.out.printf(
                            "%n%s: first answer after %.1f s, %d MiB resident",
                            side.name,
                            side.startedIn().toMillis() / 1000.0,
                            Processes.residentMebibytes(side.handle()));
                }
                System.out.println();
            }
            if (parts.contains(Part.CONNECTIONS)) {
                both.print("1 connection", brief(lab, 1, false), 3, false);
                both.print("128 connections", brief(lab, 128, false), 3, false);
            }
            if (parts.contains(Part.CALLERS)) {
                both.print("1,000 callers", brief(lab, 16, true), 3, false);
            }
            if (parts.contains(Part.UNCACHED)) {
                try (Side uncached = Side.semel(lab, "uncached", Map.of("SEMEL_JWT_CACHE_SIZE", "0"))) {
                    Comparison.warmUp(uncached, brief(lab, 16, false));
                    new Comparison(uncached, spring).print("Token cache off", brief(lab, 16, false), 3, false);
                    uncached.ledger.check();
                }
            }
            System.out.println("\nspring: " + spring.ledger.check());
        }
    }

    private void measureEar(Lab lab) throws IOException, InterruptedException {
        try (Side ear = Side.ear(lab, payara)) {
            Comparison.warmUp(ear, brief(lab, 16, false));
            System.out.printf(
                    "%nThe EAR on Payara Server, one round each%n%n| | Requests/s | p99 ms | Round trips |%n|---|---|---|---|%n");
            for (Mode mode : Mode.values()) {
                Load.Round round = new Load(lab, 16, false, seconds).measure(ear, mode);
                System.out.printf(
                        "| %s | %,.0f | %.1f | %.1f |%n", mode, round.rate(), round.p99(), round.roundTrips());
            }
            System.out.println("\near: " + ear.ledger.check());
        }
    }
}
