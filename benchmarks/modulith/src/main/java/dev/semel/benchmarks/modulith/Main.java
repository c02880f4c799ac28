package dev.semel.benchmarks.modulith;

import dev.semel.testdb.DurableServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs from the root of the checkout, on the JDK that all sides then use. Tables go to standard output. */
@Command(name = "benchmarks/run modulith", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class Main implements Callable<Integer> {
    private static final int DEFAULT_EVENTS_PER_TRANSACTION = 500;
    private static final int LATENCY_EVENTS = 400;
    private static final int LATENCY_PAUSE_MILLIS = 10;

    enum Part {
        ROUNDS,
        LATENCY,
        BACKLOG
    }

    @Option(names = "--only", split = ",", description = "Some of ${COMPLETION-CANDIDATES}.")
    Set<Part> parts = EnumSet.allOf(Part.class);

    @Option(names = "--rounds")
    int rounds = 3;

    @Option(names = "--events", description = "In each of the alternating rounds.")
    int events = 10_000;

    @Option(names = "--backlog", description = "The events of the single large drain.")
    int backlog = 200_000;

    @Option(names = "--workers", split = ",", description = "The sizes to try for Modulith's executor, up to 64.")
    List<Integer> workers = List.of(4, 16, 64);

    @Option(names = "--completion-mode", description = "Modulith's: update, delete or archive.")
    String completionMode = "delete";

    @Option(names = "--postgres", paramLabel = "DIR", description = "An installation, in place of the embedded one.")
    String postgres = "";

    /** One way to drain a backlog. */
    private record Setup(String name, Side side, String kind, int tuning) {
        double rate(int count) throws IOException, InterruptedException {
            return count * 1e9 / side.run(kind, count, tuning)[0];
        }
    }

    public static void main(String[] arguments) {
        Logger.getLogger("").setLevel(Level.WARNING);
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        System.setProperty("postgres", postgres);
        Path directory = Files.createTempDirectory("semel-benchmark");
        try (DurableServer server = new DurableServer();
                Side semel = Side.semel(server.create(), directory);
                Side current = Side.modulith(server.create(), directory, completionMode, false);
                Side legacy = Side.modulith(server.create(), directory, completionMode, true)) {
            for (Side side : List.of(semel, current, legacy)) {
                side.awaitStart();
            }
            compare(semel, current, legacy);
        }
        return 0;
    }

    private void compare(Side semel, Side current, Side legacy) throws IOException, InterruptedException {
        Setup shared = new Setup("Semel", semel, "drain", DEFAULT_EVENTS_PER_TRANSACTION);
        Setup single = new Setup("Semel, one event to a transaction", semel, "drain", 1);
        single.rate(events);
        shared.rate(events * 2);
        Setup modulith = fastest("Modulith", current);
        Setup older = fastest("Modulith, legacy table", legacy);
        if (parts.contains(Part.ROUNDS)) {
            Setup resubmitted = new Setup("Modulith, resubmitted from its table", current, "resubmit", 0);
            drain(List.of(shared, single, modulith, resubmitted, older), events, rounds);
        }
        if (parts.contains(Part.LATENCY)) {
            latency(List.of(shared, modulith, older));
        }
        if (parts.contains(Part.BACKLOG)) {
            drain(List.of(shared, modulith, older), backlog, 1);
        }
    }

    /** Warms the side up, and tries each size of executor. */
    private Setup fastest(String name, Side side) throws IOException, InterruptedException {
        side.run("drain", events * 2, workers.get(0));
        int best = 0;
        double bestRate = 0;
        for (int size : workers) {
            double rate = new Setup(name, side, "drain", size).rate(events);
            System.err.printf("%s with %d workers: %,.0f a second%n", name, size, rate);
            if (rate > bestRate) {
                best = size;
                bestRate = rate;
            }
        }
        return new Setup(name + " (" + best + " workers)", side, "drain", best);
    }

    private static void drain(List<Setup> setups, int count, int rounds) throws IOException, InterruptedException {
        Map<Setup, List<Double>> rates = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            for (Setup setup : setups) {
                rates.computeIfAbsent(setup, first -> new ArrayList<>()).add(setup.rate(count));
            }
        }
        System.out.printf("%n| %,d events | A second | Range | Semel's lead |%n|---|--:|--:|--:|%n", count);
        double semel = quantile(rates.values().iterator().next(), 0.5);
        rates.forEach((setup, own) -> System.out.printf(
                "| %s | %,.0f | %,.0f to %,.0f | %.1fx |%n",
                setup.name(), quantile(own, 0.5), quantile(own, 0), quantile(own, 1), semel / quantile(own, 0.5)));
    }

    private void latency(List<Setup> setups) throws IOException, InterruptedException {
        for (Setup setup : setups) {
            setup.rate(1);
            setup.side().run("latency", 3_000, 0);
            setup.side().run("latency", 600, 4);
        }
        Map<Setup, List<Double>> millis = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            for (Setup setup : setups) {
                for (long nanos : setup.side().run("latency", LATENCY_EVENTS, LATENCY_PAUSE_MILLIS)) {
                    millis.computeIfAbsent(setup, first -> new ArrayList<>()).add(nanos / 1e6);
                }
            }
        }
        System.out.printf("%n| To the handler, ms | From commit, p50 | p99 | From begin, p50 | p99 |%n");
        System.out.println("|---|--:|--:|--:|--:|");
        millis.forEach((setup, pairs) ->
                System.out.printf("| %s | %s | %s |%n", setup.name(), percentiles(pairs, 0), percentiles(pairs, 1)));
    }

    private static String percentiles(List<Double> pairs, int member) {
        List<Double> times = IntStream.range(0, pairs.size() / 2)
                .mapToObj(i -> pairs.get(2 * i + member))
                .toList();
        return "%.2f | %.2f".formatted(quantile(times, 0.5), quantile(times, 0.99));
    }

    private static double quantile(List<Double> values, double share) {
        return values.stream().sorted().toList().get((int) Math.round(share * (values.size() - 1)));
    }
}
