package dev.semel.idempotency;

/** How far an execution got before it failed. */
public enum FailurePhase {
    /** The action threw. */
    ACTION,

    /**
     * The action ran, but the store did not confirm its result, so a retry may run it again. This includes a commit
     * whose outcome is unknown.
     */
    COMPLETION,

    /** The action returned, and the surrounding transaction then rolled back. */
    ROLLBACK
}
