package dev.semel.benchmarks.http;

import dev.semel.benchmarks.http.Load.Mode;
import dev.semel.benchmarks.http.Load.Round;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** Alternating rounds of two sides under one load. Machines drift, so only the ratio within a pair is trusted. */
record Comparison(Side semel, Side spring) {
    private static final double STILL_RISING = 1.03;
    private static final int MOST_WARM_UPS = 12;

    private record Pair(Mode mode, Round semel, Round spring) {}

    /** Runs every mode on a side until its throughput has twice failed to rise. */
    static void warmUp(Side side, Load load) throws IOException, InterruptedException {
        // Few connections first, which leaves the JIT compiler a core.
        for (int pass = 0; pass < 3; pass++) {
            for (Mode mode : Mode.values()) {
                new Load(load.lab(), 2, false, load.seconds()).measure(side, mode);
            }
        }
        double best = 0;
        for (int pass = 0, flat = 0; flat < 2 && pass < MOST_WARM_UPS; pass++) {
            double product = 1;
            for (Mode mode : Mode.values()) {
                product *= load.measure(side, mode).rate();
            }
            double mean = Math.pow(product, 1.0 / Mode.values().length);
            System.err.printf("warming %s: %.0f requests a second%n", side.name, mean);
            flat = mean > best * STILL_RISING ? 0 : flat + 1;
            best = Math.max(best, mean);
        }
    }

    void print(String title, Load load, int rounds, boolean withCosts) throws IOException, InterruptedException {
        List<Pair> pairs = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            for (Mode mode : Mode.values()) {
                boolean semelFirst = round % 2 == 0;
                Round first = load.measure(semelFirst ? semel : spring, mode);
                Round second = load.measure(semelFirst ? spring : semel, mode);
                pairs.add(semelFirst ? new Pair(mode, first, second) : new Pair(mode, second, first));
            }
        }
        System.out.printf("%n%s: medians of %d rounds of %d s, as Semel / Spring%n%n", title, rounds, load.seconds());
        System.out.println("| | Ratio (range) | Requests/s | p50 ms | p99 ms |"
                + (withCosts ? " JVM µs | PostgreSQL µs | Round trips | Commits | WAL bytes |" : ""));
        System.out.println("|---".repeat(withCosts ? 10 : 5) + "|");
        for (Mode mode : Mode.values()) {
            System.out.println(
                    row(mode, pairs.stream().filter(pair -> pair.mode == mode).toList(), withCosts));
        }
    }

    private static String row(Mode mode, List<Pair> pairs, boolean withCosts) {
        double[] ratios = pairs.stream()
                .mapToDouble(pair -> pair.semel.rate() / pair.spring.rate())
                .sorted()
                .toArray();
        String row = "| %s | **%.2f** (%.2f–%.2f) |"
                        .formatted(mode, median(DoubleStream.of(ratios)), ratios[0], ratios[ratios.length - 1])
                + cell(pairs, Round::rate, 0)
                + cell(pairs, Round::p50, 1)
                + cell(pairs, Round::p99, 1);
        return !withCosts
                ? row
                : row
                        + cell(pairs, Round::jvmMicros, 0)
                        + cell(pairs, Round::postgresMicros, 0)
                        + cell(pairs, Round::roundTrips, 1)
                        + cell(pairs, Round::commits, 2)
                        + cell(pairs, Round::walBytes, 0);
    }

    private static String cell(List<Pair> pairs, ToDoubleFunction<Round> figure, int decimals) {
        return " %%,.%1$df / %%,.%1$df |"
                .formatted(decimals)
                .formatted(
                        median(pairs.stream().map(Pair::semel).mapToDouble(figure)),
                        median(pairs.stream().map(Pair::spring).mapToDouble(figure)));
    }

    static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
