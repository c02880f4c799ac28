package dev.semel.outbox.dispatch;

import dev.semel.outbox.DeliveryStatus;
import dev.semel.outbox.transport.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What became of some parcels, in the form in which it is written down. Not thread-safe. */
final class Settlement {
    private static final int LONGEST_ERROR = 300;

    /**
     * A delivery row.
     *
     * @param delay until the next attempt, or null if none is planned
     */
    record Row(
            Parcel parcel,
            DeliveryStatus status,
            int attempts,
            @Nullable Duration delay,
            @Nullable String error) {}

    private final RetryPolicy retries;
    private final List<Row> rows = new ArrayList<>();
    private final List<Parcel> delivered = new ArrayList<>();
    private Duration rest = Duration.ZERO;

    Settlement(RetryPolicy retries) {
        this.retries = retries;
    }

    /** The attempt ended within its round. The usual case, a first attempt that succeeded, needs no row. */
    void ended(Parcel parcel, Outcome outcome) {
        if (parcel.fresh() && outcome instanceof Outcome.Delivered) {
            delivered.add(parcel);
        } else {
            endedWithRow(parcel, outcome);
        }
    }

    /** The attempt ended, and the parcel has a row or needs one. */
    void endedWithRow(Parcel parcel, Outcome outcome) {
        int attempts = parcel.attempts() + 1;
        if (!(outcome instanceof Outcome.Failed failed)) {
            delivered.add(parcel);
            rows.add(new Row(parcel, DeliveryStatus.DELIVERED, attempts, null, null));
            return;
        }
        Optional<Duration> delay =
                retries.after(attempts - parcel.redrivenAfter()).map(own -> longer(own, failed.retryAfter()));
        DeliveryStatus status = delay.isPresent() ? DeliveryStatus.PENDING : DeliveryStatus.DEAD;
        rows.add(new Row(parcel, status, attempts, delay.orElse(null), oneLine(failed.error())));
        if (failed.overloaded()) {
            rest = longer(rest, failed.retryAfter());
        }
    }

    /** The attempt outlasts its round. Should nobody report its end in time, it is made again. */
    void running(Parcel parcel, Duration lostAfter) {
        rows.add(new Row(parcel, DeliveryStatus.PENDING, parcel.attempts() + 1, lostAfter, null));
    }

    /** The parcel was passed over, because an earlier one of its aggregate is unfinished. */
    void held(Parcel parcel) {
        if (parcel.fresh()) {
            rows.add(new Row(parcel, DeliveryStatus.PENDING, 0, null, null));
        }
    }

    List<Row> rows() {
        return rows;
    }

    List<Parcel> delivered() {
        return delivered;
    }

    /** How long the receiver wants no request at all. */
    Duration rest() {
        return rest;
    }

    private static Duration longer(Duration one, Duration other) {
        return Collections.max(List.of(one, other));
    }

    /** A receiver's text ends up in a column, a log and a terminal. */
    private static String oneLine(String error) {
        StringBuilder line = new StringBuilder();
        error.codePoints().limit(LONGEST_ERROR).forEach(c -> line.appendCodePoint(Character.isISOControl(c) ? ' ' : c));
        return line.toString().strip();
    }
}
