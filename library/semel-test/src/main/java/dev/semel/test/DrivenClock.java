package dev.semel.test;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** A clock that stands still until it is advanced. Give it to {@code InMemoryStore} to test expiry. Thread-safe. */
public final class DrivenClock extends Clock {
    private final AtomicReference<Instant> now;
    private final ZoneId zone;

    public DrivenClock(Instant start) {
        this(new AtomicReference<>(start), ZoneOffset.UTC);
    }

    private DrivenClock(AtomicReference<Instant> now, ZoneId zone) {
        this.now = now;
        this.zone = zone;
    }

    public void advance(Duration time) {
        now.updateAndGet(instant -> instant.plus(time));
    }

    @Override
    public Instant instant() {
        return Objects.requireNonNull(now.get());
    }

    @Override
    public ZoneId getZone() {
        return zone;
    }

    /** The new clock moves with this one. */
    @Override
    public Clock withZone(ZoneId other) {
        return new DrivenClock(now, other);
    }
}
