package dev.semel.outbox.dispatch;

import java.time.Duration;
import java.util.Optional;

/**
 * Serves one destination in rounds: claim, deliver, settle. Nothing stays claimed between rounds, so whichever node
 * commits an event can deliver it at once. Not thread-safe.
 */
final class Dispatcher {
    private static final int SMALLEST_ROUND = 32;
    private static final int LARGEST_ROUND = 1000;

    /** Above this many events a second, rounds wait a little so that each carries many. */
    private static final double BUSY_RATE = 250;

    private static final double RATE_WINDOW_SECONDS = 0.25;
    private static final Duration WHEN_BUSY = Duration.ofMillis(40);
    private static final Duration IN_OUTAGE = Duration.ofSeconds(1);

    private final Route route;
    private final Courier courier;
    private int limit = LARGEST_ROUND;
    private double rate;
    private long rateAt = System.nanoTime();

    Dispatcher(Route route, Courier courier) {
        this.route = route;
        this.courier = courier;
    }

    /**
     * Runs one round if there is work, and says whether it did. Another pass should then follow, because a node that
     * committed meanwhile may have found the destination claimed.
     */
    boolean pass() {
        try {
            if (!courier.prepare()) {
                return false;
            }
            if (route.tally().takeOutage()) {
                Thread.sleep(IN_OUTAGE.toMillis());
            }
            Optional<Claim> claim = route.database().call(sql -> route.ledger().claim(sql, limit));
            if (claim.isPresent()) {
                deliver(claim.get());
            }
            return claim.isPresent();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private void deliver(Claim claim) throws InterruptedException {
        Courier.Round round = courier.deliver(claim);
        boolean cutShort = round.parcels() < claim.parcels().size();
        // Fetch about what a round gets through, since the rest is fetched again.
        limit = Math.max(SMALLEST_ROUND, Math.min(LARGEST_ROUND, 2 * (cutShort ? round.parcels() : limit)));
        boolean busy = isBusyAfter(Math.max(1, round.parcels()));
        if (busy && !cutShort && !claim.more() && !round.moreDue()) {
            Thread.sleep(WHEN_BUSY.toMillis());
        }
    }

    private boolean isBusyAfter(int parcels) {
        long now = System.nanoTime();
        rate = rate * Math.exp((rateAt - now) / 1e9 / RATE_WINDOW_SECONDS) + parcels / RATE_WINDOW_SECONDS;
        rateAt = now;
        return rate > BUSY_RATE;
    }
}
