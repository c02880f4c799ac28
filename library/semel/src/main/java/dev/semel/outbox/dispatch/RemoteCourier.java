package dev.semel.outbox.dispatch;

import dev.semel.outbox.dispatch.Ledger.Settled;
import dev.semel.outbox.transport.Outcome;
import dev.semel.outbox.transport.Transport;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Sends parcels over a transport, many aggregates at once and each in order, with no connection to the database open.
 * A round does not wait for a slow attempt: that gets a delivery row, which holds back its own aggregate, and runs on.
 */
final class RemoteCourier implements Courier {
    private static final long ROUND_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    /** Compared by identity, since one parcel can be attempted again while a lost attempt still runs. */
    private static final class Attempt {
        final Parcel parcel;
        final CompletableFuture<Outcome> outcome = new CompletableFuture<>();

        /** Whether it outlasted its round and has a row that waits for its end. */
        volatile boolean late;

        Attempt(Parcel parcel) {
            this.parcel = parcel;
        }
    }

    private final Route route;
    private final Transport transport;
    private final Runnable wake;
    private final BlockingQueue<Attempt> ended = new LinkedBlockingQueue<>();
    private final List<Attempt> endedLate = new ArrayList<>();
    private int running;

    RemoteCourier(Route route, Transport transport, Runnable wake) {
        this.route = route;
        this.transport = transport;
        this.wake = wake;
    }

    @Override
    public boolean prepare() {
        running -= ended.drainTo(endedLate);
        endedLate.removeIf(attempt -> !attempt.late);
        if (!endedLate.isEmpty()) {
            Settlement settlement = route.newSettlement();
            endedLate.forEach(attempt -> settlement.endedWithRow(attempt.parcel, attempt.outcome.join()));
            route.database().call(sql -> route.ledger().settleLate(sql, settlement));
            endedLate.clear();
            route.tally().count(settlement);
        }
        return running < transport.concurrency();
    }

    @Override
    public Round deliver(Claim claim) throws InterruptedException {
        Flight flight = new Flight(claim.parcels());
        flight.run();
        Settled settled = route.database()
                .call(sql -> route.ledger()
                        .settle(sql, claim.token(), null, claim.positionAfter(flight.taken), flight.settlement));
        if (settled != Settled.CLAIM_LOST) {
            flight.attempts.forEach(attempt -> attempt.late = true);
            route.tally().count(flight.settlement);
        }
        return new Round(flight.taken, settled == Settled.MORE_DUE);
    }

    @Override
    public void close() {
        transport.close();
    }

    private Attempt start(Parcel parcel) {
        Attempt attempt = new Attempt(parcel);
        CompletableFuture<Outcome> sent = send(parcel);
        running++;
        sent.copy()
                .orTimeout(transport.timeout().toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((outcome, error) -> {
                    if (error instanceof TimeoutException) {
                        sent.cancel(true);
                        attempt.outcome.complete(Outcome.failed("No answer within " + transport.timeout()));
                    } else {
                        attempt.outcome.complete(error == null ? outcome : Failures.of(error));
                    }
                    ended.add(attempt);
                    if (attempt.late) {
                        wake.run();
                    }
                });
        return attempt;
    }

    private CompletableFuture<Outcome> send(Parcel parcel) {
        try {
            return transport.send(parcel.event());
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    /** The state of one round. Every parcel that it takes ends up in the settlement. */
    private final class Flight {
        final Settlement settlement = route.newSettlement();
        final Set<Attempt> attempts = new HashSet<>();
        int taken;

        private final List<Parcel> parcels;
        private final long deadline = System.nanoTime() + ROUND_NANOS;

        /** For each aggregate with an unfinished parcel in this round, those that were taken after it. */
        private final Map<Parcel.Aggregate, Deque<Parcel>> waiting = new HashMap<>();

        private int failuresInARow;
        private boolean overloaded;

        Flight(List<Parcel> parcels) {
            this.parcels = parcels;
        }

        void run() throws InterruptedException {
            take();
            while ((!attempts.isEmpty() || (taken < parcels.size() && mayStart())) && timeLeft() > 0) {
                Attempt attempt = ended.poll(timeLeft(), TimeUnit.NANOSECONDS);
                if (attempt != null) {
                    end(attempt);
                    take();
                }
            }
            Duration lostAfter = transport.timeout().plus(route.ledger().lease());
            attempts.forEach(attempt -> settlement.running(attempt.parcel, lostAfter));
            waiting.values().forEach(queue -> queue.forEach(settlement::held));
        }

        private void take() {
            while (taken < parcels.size() && running < transport.concurrency() && mayStart()) {
                Parcel parcel = parcels.get(taken++);
                if (parcel.held()) {
                    settlement.held(parcel);
                    continue;
                }
                Deque<Parcel> queue = waiting.putIfAbsent(parcel.aggregate(), new ArrayDeque<>(2));
                if (queue == null) {
                    attempts.add(start(parcel));
                } else {
                    queue.add(parcel);
                }
            }
        }

        private void end(Attempt attempt) {
            running--;
            Outcome outcome = attempt.outcome.join();
            overloaded |= outcome instanceof Outcome.Failed failed
                    && failed.overloaded()
                    && !failed.retryAfter().isZero();
            if (!attempts.remove(attempt)) {
                endedLate.add(attempt);
                return;
            }
            settlement.ended(attempt.parcel, outcome);
            if (outcome instanceof Outcome.Failed) {
                failuresInARow++;
                return;
            }
            failuresInARow = 0;
            Deque<Parcel> queue = waiting.get(attempt.parcel.aggregate());
            if (queue == null || queue.isEmpty()) {
                waiting.remove(attempt.parcel.aggregate());
            } else if (mayStart()) {
                attempts.add(start(queue.remove()));
            }
        }

        private boolean mayStart() {
            return !overloaded && failuresInARow < Tally.OUTAGE && timeLeft() > 0;
        }

        private long timeLeft() {
            return deadline - System.nanoTime();
        }
    }
}
