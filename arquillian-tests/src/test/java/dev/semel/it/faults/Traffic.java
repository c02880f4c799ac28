package dev.semel.it.faults;

import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;

/** What all the clients share: the history that they record, and what they are told to do. */
final class Traffic {
    final Queue<Command> history = new ConcurrentLinkedQueue<>();
    final AtomicInteger commands = new AtomicInteger();

    /** How the requests ended, by a word for it. */
    final Map<String, Integer> endings = new ConcurrentSkipListMap<>();

    /** The next requests whose client hangs up before the answer. */
    final AtomicInteger hangUps = new AtomicInteger();

    /** Clients finish their workflow and stop. */
    volatile boolean ending;

    void record(Command command) {
        history.add(command);
        commands.incrementAndGet();
    }

    void count(String how) {
        endings.merge(how, 1, Integer::sum);
    }
}
