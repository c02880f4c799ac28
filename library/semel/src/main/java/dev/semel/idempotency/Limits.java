package dev.semel.idempotency;

/**
 * What one engine may spend.
 *
 * @param maxResultBytes the largest result that is stored
 * @param maxWaiters how many duplicates may wait at once; the rest are told "in flight" straight away. At most a
 *     quarter of them hold a database connection while they wait.
 */
public record Limits(int maxResultBytes, int maxWaiters) {

    /** 2 MiB and 16 waiters. */
    public static final Limits DEFAULT = new Limits(2 * 1024 * 1024, 16);

    public Limits {
        if (maxResultBytes < 1 || maxWaiters < 0) {
            throw new IllegalArgumentException("The result limit must be positive and the waiters not negative");
        }
    }
}
