package dev.semel.idempotency;

/** How a claim on a key and its result reach the database. */
public enum Mode {
    /** Claim and result commit with the business rows, or not at all. After a crash the retry runs at once. */
    JOIN_TRANSACTION,

    /**
     * A lease is committed before the action and kept alive by heartbeat. For effects outside the database, which are
     * at-least-once: pass the key on to the other system.
     */
    AUTONOMOUS
}
