package dev.semel.outbox.dispatch;

import dev.semel.outbox.DeliveryStatus;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;

/** Tells the observer and the log what a destination's attempts came to, and notices an outage. Not thread-safe. */
final class Tally {
    /** So many failures with no success between them are taken as the receiver's fault, not the messages'. */
    static final int OUTAGE = 64;

    private static final Logger LOG = Logger.getLogger(Tally.class.getName());
    private static final long QUIET_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final String destination;
    private final DeliveryObserver observer;
    private int failuresInARow;
    private long failureLoggedAt = System.nanoTime() - QUIET_NANOS;
    private long deathLoggedAt = failureLoggedAt;

    Tally(String destination, DeliveryObserver observer) {
        this.destination = destination;
        this.observer = observer;
    }

    void count(Settlement settlement) {
        for (Settlement.Row row : settlement.rows()) {
            if (row.error() != null) {
                failuresInARow++;
                observer.failed();
                log(row);
            }
        }
        for (Parcel parcel : settlement.delivered()) {
            failuresInARow = 0;
            observer.delivered(parcel.age());
        }
    }

    /** Whether the destination should be left alone for a moment. It then gets the benefit of the doubt again. */
    boolean takeOutage() {
        boolean outage = failuresInARow >= OUTAGE;
        if (outage) {
            failuresInARow = 0;
        }
        return outage;
    }

    /** At most one failure and one death a minute; the delivery rows hold them all. */
    private void log(Settlement.Row row) {
        long now = System.nanoTime();
        boolean dead = row.status() == DeliveryStatus.DEAD;
        if (now - (dead ? deathLoggedAt : failureLoggedAt) < QUIET_NANOS) {
            return;
        }
        if (dead) {
            deathLoggedAt = now;
        } else {
            failureLoggedAt = now;
        }
        LOG.warning(() -> "Attempt " + row.attempts() + " to deliver "
                + row.parcel().event().id() + " to " + destination + " failed, and "
                + (dead ? "the message is dead: " : "will be repeated: ") + row.error());
    }
}
