package dev.semel.idempotency.container;

import dev.semel.idempotency.RecordKey;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * Guesses, in fixed memory, whether this node has met a key lately. The guess only chooses which statement asks the
 * database, so a wrong one costs a round trip and never an answer. Thread-safe.
 */
final class RecentKeys {
    private static final int SLOTS = 1 << 17;

    private final AtomicIntegerArray marks = new AtomicIntegerArray(SLOTS);

    /** Notes the key, and says whether it seems to have been noted before. */
    boolean meet(RecordKey key) {
        long digest = key.id().getLeastSignificantBits();
        int mark = (int) (digest >>> Integer.SIZE);
        return marks.getAndSet((int) digest & (SLOTS - 1), mark) == mark;
    }
}
