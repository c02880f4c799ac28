package dev.semel.benchmarks.http;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One shape of load, run by wrk with the baseline's script. */
record Load(Lab lab, int connections, boolean manyCallers, int seconds) {
    private static final String SCRIPT = "benchmarks/baseline/load.lua";
    private static final String ORDERS = "/api/orders";
    private static final Pattern RESULT =
            Pattern.compile("rps=(\\d+) p50_ms=([\\d.]+) p99_ms=([\\d.]+) unexpected=(\\d+) requests=(\\d+)");
    private static final int REPLAY_KEYS = 1_000;
    private static final int READ_ORDERS = 20_000;

    /** Long enough for the work that follows a commit, such as sealing, to be counted with its commands. */
    private static final int SETTLE_MILLIS = 1_100;

    enum Mode {
        CREATE,
        SUBMIT,
        REPLAY,
        READ;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** One round's figures. All but the first three are per request. */
    record Round(
            double rate,
            double p50,
            double p99,
            double jvmMicros,
            double postgresMicros,
            double roundTrips,
            double commits,
            double walBytes) {}

    private record Answered(double rate, double p50, double p99, long requests) {}

    Round measure(Side side, Mode mode) throws IOException, InterruptedException {
        return measure(side, mode, ORDERS);
    }

    Round measure(Side side, Mode mode, String path) throws IOException, InterruptedException {
        prepare(side, mode);
        Postgres.Work before = lab.postgres().work();
        long jvmBefore = Processes.cpuMicros(side.handle());
        Answered answered = run(side, mode, path);
        // Also keeps two rounds from starting in one second, from which the script seeds its keys.
        Thread.sleep(mode == Mode.CREATE || mode == Mode.SUBMIT ? SETTLE_MILLIS : 0);
        long jvm = Processes.cpuMicros(side.handle()) - jvmBefore;
        Postgres.Work after = lab.postgres().work();
        double requests = (double) answered.requests;
        return new Round(
                answered.rate,
                answered.p50,
                answered.p99,
                jvm / requests,
                (after.cpuMicros() - before.cpuMicros()) / requests,
                (after.roundTrips() - before.roundTrips()) / requests,
                (after.writingTransactions() - before.writingTransactions()) / requests,
                (after.walBytes() - before.walBytes()) / requests);
    }

    /** A submit round must not run out of drafts, so it gets twice what the last round of creates made. */
    private void prepare(Side side, Mode mode) throws IOException, InterruptedException {
        while (mode == Mode.SUBMIT && side.ledger.drafts.size() < 2 * side.ledger.recent.size()) {
            new Load(lab, 16, false, seconds).run(side, Mode.CREATE, ORDERS);
            Thread.sleep(SETTLE_MILLIS);
        }
    }

    private Answered run(Side side, Mode mode, String path) throws IOException, InterruptedException {
        Deque<String> drafts = side.ledger.drafts;
        Path ids = Files.write(
                lab.directory().resolve("ids"),
                switch (mode) {
                    case SUBMIT ->
                        drafts.stream().limit(4L * side.ledger.recent.size()).toList();
                    case READ -> side.ledger.recent.stream().limit(READ_ORDERS).toList();
                    case CREATE, REPLAY -> List.<String>of();
                });
        ProcessBuilder wrk = new ProcessBuilder(
                "wrk",
                "-t1",
                "-c" + connections,
                "-d" + seconds + "s",
                "--timeout",
                "30s",
                "-s",
                manyCallers ? "benchmarks/http/callers.lua" : SCRIPT,
                side.url(path));
        wrk.environment()
                .putAll(Map.of(
                        "MODE",
                        mode.toString(),
                        "TOKEN",
                        lab.issuer().token(),
                        "IDS",
                        ids.toString(),
                        "LOAD",
                        SCRIPT,
                        "TOKENS",
                        lab.issuer().tokensFile().toString()));
        String output = Processes.output(wrk);
        Matcher result = RESULT.matcher(output);
        if (!result.find() || !result.group(4).equals("0") || output.contains("Socket errors")) {
            throw new IOException(side.name + " gave wrong answers to " + mode + ":\n" + output);
        }
        long requests = Long.parseLong(result.group(5));
        switch (mode) {
            case CREATE -> side.ledger.created(Files.readAllLines(ids), connections);
            case SUBMIT -> side.ledger.submitted(requests, connections);
            case REPLAY -> side.ledger.replaying(manyCallers, REPLAY_KEYS);
            case READ -> {}
        }
        return new Answered(
                Double.parseDouble(result.group(1)),
                Double.parseDouble(result.group(2)),
                Double.parseDouble(result.group(3)),
                requests);
    }
}
