package dev.semel.it.faults;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.semel.it.faults.Checker.Violation;
import dev.semel.it.harness.Node;
import dev.semel.it.harness.Token;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The seed fixes the workflows and the order of the faults. Where a fault strikes is left to the scheduler. */
class FaultsIT {
    private static final long SEED = Long.getLong("faults.seed", 1);
    private static final int COMMANDS = Integer.getInteger("faults.commands", 1600);
    private static final int FAULTS = Integer.getInteger("faults.count", Fault.values().length);
    private static final int CLIENTS = 24;
    private static final int TENANTS = 3;

    private final Random random = new Random(SEED);
    private final Traffic traffic = new Traffic();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Future<?>> workers = new ArrayList<>();
    private final long start = System.nanoTime();

    @AfterEach
    void stopClients() {
        threads.shutdownNow();
    }

    @Test
    void nothingIsLostOrDoubledWhateverBreaks() throws Exception {
        List<Fault> schedule = Fault.schedule(FAULTS, random);
        Evidence evidence;
        try (Site site = new Site()) {
            site.nodes.forEach(Node::awaitReady);
            List<Auditor> auditors = startClients(site);
            Saboteur saboteur = new Saboteur(site, traffic, random);
            for (int i = 0; i < FAULTS; i++) {
                awaitCommands(site, (int) ((i + 1L) * COMMANDS / (FAULTS + 1)));
                say("fault " + (i + 1) + ", " + schedule.get(i));
                saboteur.inflict(schedule.get(i));
            }
            awaitCommands(site, COMMANDS);
            traffic.ending = true;
            for (Future<?> worker : workers) {
                worker.get(2, TimeUnit.MINUTES);
            }
            site.awaitNodes();
            evidence = new Inquiry(site, traffic, auditors).gather();
        }

        List<Violation> violations = Checker.check(evidence);

        say("seed " + SEED + ", faults " + tally(schedule.stream()));
        say("requests " + traffic.endings);
        say(evidence.events().size() + " events, " + evidence.accepted().size() + " arrivals");
        say("violations " + tally(violations.stream().map(Violation::kind)));
        assertThat(violations.stream().limit(20)).isEmpty();
        assertThat(traffic.endings).containsKeys("201", "402", "412", "replayed", "hung up", "no answer");
    }

    private List<Auditor> startClients(Site site) {
        List<Token> tenants =
                Stream.generate(Token::forNewTenant).limit(TENANTS).toList();
        for (int i = 0; i < CLIENTS; i++) {
            workers.add(threads.submit(
                    new Client("client" + i, tenants.get(i % TENANTS), site.nodes, traffic, random.nextLong())));
        }
        List<Auditor> auditors =
                tenants.stream().map(token -> new Auditor(token, site.nodes)).toList();
        for (Auditor auditor : auditors) {
            workers.add(threads.submit(() -> {
                while (!traffic.ending) {
                    auditor.read();
                    Thread.sleep(200);
                }
                return null;
            }));
        }
        return auditors;
    }

    /** Also waits for some new ones, so that each fault finds the service at work again after the last. */
    private void awaitCommands(Site site, int total) {
        int target = Math.max(total, traffic.commands.get() + 2 * CLIENTS);
        await().atMost(Duration.ofMinutes(3)).until(() -> {
            site.relaunchEnded();
            return traffic.commands.get() >= target;
        });
    }

    private void say(String news) {
        long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
        System.out.println(seconds + " s, " + traffic.commands + " commands: " + news);
    }

    private static <T> Map<T, Long> tally(Stream<T> items) {
        return items.collect(groupingBy(item -> item, TreeMap::new, counting()));
    }
}
