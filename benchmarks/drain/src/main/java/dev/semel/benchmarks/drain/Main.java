package dev.semel.benchmarks.drain;

import dev.semel.benchmarks.drain.Drain.Backlog;
import dev.semel.testbroker.Broker;
import dev.semel.testdb.DurableServer;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Takes the kinds of destination to time, between commas. A row is the median of three drains after one to warm up. */
public final class Main {
    private static final Backlog MEDIUM = new Backlog(8_000, 4 * 1024);
    private static final Backlog LARGE = new Backlog(400, 256 * 1024);

    private interface Delivery {
        double seconds(Drain drain, Backlog backlog) throws Exception;
    }

    private final DurableServer server;

    private Main(DurableServer server) {
        this.server = server;
    }

    public static void main(String[] arguments) throws Exception {
        Logger.getLogger("").setLevel(Level.SEVERE);
        try (DurableServer server = new DurableServer()) {
            new Main(server).run(List.of(arguments[0].split(",", -1)));
        }
    }

    private void run(List<String> kinds) throws Exception {
        System.out.println("| Destination | Events | Size | A second | MiB a second |\n|---|--:|--:|--:|--:|");
        if (kinds.contains("webhook")) {
            rows("Webhook", 15_000, Drain::toWebhook);
        }
        if (kinds.contains("kafka")) {
            Broker broker = new Broker(Files.createTempDirectory("semel-benchmark"));
            broker.start();
            try {
                rows("Kafka", 100_000, (drain, backlog) -> drain.toKafka(backlog, broker.bootstrap));
            } finally {
                broker.stop();
            }
        }
        if (kinds.contains("handler")) {
            rows("Handler", 100_000, Drain::toHandler);
            try (Drain drain = new Drain(server.create())) {
                Backlog million = new Backlog(1_000_000, 0);
                print("Handler, one drain", million, drain.toHandler(million));
                System.out.println();
                drain.reads();
            }
            try (Drain drain = new Drain(server.create())) {
                drain.latency(1000);
            }
        }
    }

    private void rows(String kind, int smallEvents, Delivery delivery) throws Exception {
        for (Backlog backlog : List.of(new Backlog(smallEvents, 0), MEDIUM, LARGE)) {
            double[] seconds = new double[4];
            for (int i = 0; i < seconds.length; i++) {
                try (Drain drain = new Drain(server.create())) {
                    seconds[i] = delivery.seconds(drain, backlog);
                }
            }
            Arrays.sort(seconds, 1, 4);
            print(kind, backlog, seconds[2]);
        }
    }

    private static void print(String kind, Backlog backlog, double seconds) {
        double rate = backlog.events() / seconds;
        double kibibytes = (backlog.noteBytes() + 100) / 1024.0;
        System.out.printf(
                "| %s | %,d | %.1f KiB | %,.0f | %.1f |%n",
                kind, backlog.events(), kibibytes, rate, rate * kibibytes / 1024);
    }
}
