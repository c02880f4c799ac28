package dev.semel.outbox.dispatch;

import java.time.Duration;

/** Hears of one destination's attempts once they are written down, on that destination's thread. */
public interface DeliveryObserver {
    DeliveryObserver NONE = new DeliveryObserver() {};

    default void delivered(Duration sinceOccurred) {}

    default void failed() {}
}
