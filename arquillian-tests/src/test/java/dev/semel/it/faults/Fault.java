package dev.semel.it.faults;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** What can go wrong. The weights favour faults from which the site recovers quickly. */
enum Fault {
    PAUSE_NODE(2),
    CRASH_DATABASE(2),
    CUT_BEFORE_COMMIT(4),
    CUT_AFTER_COMMIT(4),
    CLIENTS_HANG_UP(4),
    RECEIVER_OUTAGE(3),
    KILL_NODE(1);

    private final int weight;

    Fault(int weight) {
        this.weight = weight;
    }

    /** Begins with each kind once, and goes on in shuffled rounds by weight. */
    static List<Fault> schedule(int count, Random random) {
        List<Fault> schedule = new ArrayList<>(List.of(values()));
        // The kill stays last, so that a short run does not wait for a node to start under load.
        Collections.shuffle(schedule.subList(0, KILL_NODE.ordinal()), random);
        while (schedule.size() < count) {
            List<Fault> round = new ArrayList<>();
            Stream.of(values()).forEach(fault -> round.addAll(Collections.nCopies(fault.weight, fault)));
            Collections.shuffle(round, random);
            schedule.addAll(round);
        }
        return schedule.subList(0, count);
    }
}
