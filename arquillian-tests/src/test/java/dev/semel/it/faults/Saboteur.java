package dev.semel.it.faults;

import static org.awaitility.Awaitility.await;

import dev.semel.it.harness.Node;
import dev.semel.it.harness.Relay;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/** Inflicts faults. None can pass unnoticed: it waits until a fault has met the traffic that it is meant for. */
record Saboteur(Site site, Traffic traffic, Random random) {

    /** Returns when the fault is over, except that a killed node is still starting. */
    void inflict(Fault fault) throws InterruptedException {
        int choice = random.nextInt(1 << 20);
        switch (fault) {
            case KILL_NODE -> oneOfTwoRunning(choice).kill();
            case PAUSE_NODE -> {
                Node node = oneOfTwoRunning(choice);
                node.pause();
                try {
                    Thread.sleep(Site.LEASE.plusSeconds(1).toMillis());
                } finally {
                    node.resume();
                }
            }
            case CRASH_DATABASE -> site.postgres.crashAndRecover();
            case CUT_BEFORE_COMMIT -> spend(site.relay.cutsBeforeCommit, 5 + choice % 10);
            case CUT_AFTER_COMMIT -> spend(site.relay.cutsAfterCommit, 5 + choice % 10);
            case CLIENTS_HANG_UP -> spend(traffic.hangUps, 20 + choice % 40);
            case RECEIVER_OUTAGE -> refuseDeliveries(20 + choice % 80);
        }
        site.relaunchEnded();
    }

    /** By turns the receiver answers 500, and drops the connection. */
    private void refuseDeliveries(int count) {
        AtomicInteger refusals = new AtomicInteger();
        site.receiver.behaviour = (arrival, exchange) -> !Relay.take(refusals) ? 204 : refusals.get() % 2 * 500;
        spend(refusals, count);
    }

    /** The other must be there to take over. */
    private Node oneOfTwoRunning(int choice) {
        site.awaitNodes();
        return site.nodes.get(choice % site.nodes.size());
    }

    private static void spend(AtomicInteger remaining, int count) {
        remaining.set(count);
        await().atMost(Duration.ofMinutes(1)).until(() -> remaining.get() == 0);
    }
}
