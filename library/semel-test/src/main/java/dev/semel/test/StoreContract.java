package dev.semel.test;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.semel.Caller;
import dev.semel.idempotency.Fingerprint;
import dev.semel.idempotency.IdempotencyContext;
import dev.semel.idempotency.IdempotencyStore;
import dev.semel.idempotency.IdempotencyStore.Acquired;
import dev.semel.idempotency.IdempotencyStore.Claim;
import dev.semel.idempotency.IdempotencyStore.Completed;
import dev.semel.idempotency.IdempotencyStore.Held;
import dev.semel.idempotency.Payload;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** What every {@link IdempotencyStore} must do. Extend it as a JUnit Jupiter test class. */
public abstract class StoreContract {
    private static final Duration LEASE = Duration.ofHours(1);
    private static final Duration TTL = Duration.ofHours(24);
    private static final Duration MOMENT = Duration.ofMinutes(5);
    private static final Caller BUYER = new Caller("acme", "buyer");
    private static final Payload RESULT = new Payload(new byte[] {0, -1, 7}, 201, "order/1");
    private static final Payload OTHER_RESULT = Payload.of(new byte[0]);
    private static final int RACERS = 8;

    private final IdempotencyContext first = context(BUYER, "pay", "key", "first");
    private final IdempotencyContext different = context(BUYER, "pay", "key", "second");

    /** The store under test: the same one throughout a test, and empty at the start of each. */
    protected abstract IdempotencyStore store();

    /** Makes the store behave as if this much time had passed. */
    protected abstract void elapse(Duration time);

    /** Where the racing tests get their threads. A container's store needs managed ones. */
    protected ThreadFactory threads() {
        return Executors.defaultThreadFactory();
    }

    @Test
    public void aClaimedKeyIsHeldAgainstOthers() {
        acquire(first);

        assertEquals(new Held(first.fingerprint()), claim(different));
    }

    @Test
    public void aResultComesBackAsItWasStoredWithTheFirstFingerprint() {
        assertTrue(store().complete(first, acquire(first), RESULT));

        Completed completed = assertInstanceOf(Completed.class, claim(different));
        assertEquals(RESULT, completed.payload());
        assertEquals(first.fingerprint(), completed.fingerprint());
        assertEquals(completed, claim(first));
    }

    @Test
    public void anEmptyResultIsStillAResult() {
        store().complete(first, acquire(first), OTHER_RESULT);

        assertResult(OTHER_RESULT, first);
    }

    @Test
    public void tenantCallerScopeAndTheKeysCaseEachMakeAnotherRecord() {
        acquire(first);

        acquire(context(new Caller("other", "buyer"), "pay", "key", "first"));
        acquire(context(new Caller("acme", "other"), "pay", "key", "first"));
        acquire(context(BUYER, "refund", "key", "first"));
        acquire(context(BUYER, "pay", "KEY", "first"));
        acquire(context(BUYER, "payk", "ey", "first"));
        acquire(context(BUYER, "pay", "é😀'\\".repeat(51), "first"));
    }

    @Test
    public void aReleasedKeyIsFreeForAnyRequest() {
        store().release(first, acquire(first));

        acquire(different);
    }

    @Test
    public void aResultCannotBeReleasedRenewedOrReplaced() {
        String lease = acquire(first);
        store().complete(first, lease, RESULT);

        store().release(first, lease);
        assertFalse(store().extend(first, lease));
        assertFalse(store().complete(first, lease, OTHER_RESULT));
        assertResult(RESULT, first);
    }

    @Test
    public void aRenewedLeaseOutlastsItsFirstTermAndTheTtl() {
        IdempotencyContext brief = first.withTtl(MOMENT);
        String lease = acquire(brief);
        for (int term = 0; term < 4; term++) {
            elapse(LEASE.minus(MOMENT));
            assertInstanceOf(Held.class, claim(brief));
            assertEquals(0, store().purge(10));
            assertTrue(store().extend(brief, lease));
        }
    }

    @Test
    public void aTakeoverFencesTheOldHolderOut() {
        String old = acquire(first);
        elapse(LEASE.plus(MOMENT));
        String current = acquire(first);

        assertFalse(store().extend(first, old));
        assertFalse(store().complete(first, old, OTHER_RESULT));
        store().release(first, old);
        assertInstanceOf(Held.class, claim(first));
        assertTrue(store().complete(first, current, RESULT));
        assertResult(RESULT, first);
    }

    @Test
    public void aLapsedLeaseThatNobodyTookCanStillComplete() {
        String lease = acquire(first);
        elapse(LEASE.plus(MOMENT));

        assertTrue(store().complete(first, lease, RESULT));
    }

    @Test
    public void aLapsedLeaseGoesToAnotherRequestOnlyAfterTheTtl() {
        acquire(first);
        elapse(LEASE.plus(MOMENT));
        assertEquals(new Held(first.fingerprint()), claim(different));

        elapse(TTL);
        acquire(different);
    }

    @Test
    public void aResultLastsOneTtlFromItsCompletionAndThenCountsAsAbsent() {
        String lease = acquire(first);
        elapse(LEASE.minus(MOMENT));
        store().complete(first, lease, RESULT);

        elapse(TTL.minus(MOMENT));
        assertResult(RESULT, first);
        elapse(MOMENT.multipliedBy(2));
        assertTrue(store().complete(different, acquire(different), OTHER_RESULT));
        assertResult(OTHER_RESULT, different);
    }

    @Test
    public void purgingTakesExpiredRecordsInBatchesAndLeavesTheRest() {
        acquire(context(BUYER, "pay", "abandoned", "first"));
        for (int i = 0; i < 4; i++) {
            IdempotencyContext old = context(BUYER, "pay", "old-" + i, "first");
            store().complete(old, acquire(old), RESULT);
        }
        elapse(TTL.plus(MOMENT));
        store().complete(first, acquire(first), RESULT);

        assertEquals(List.of(3, 2, 0), List.of(store().purge(3), store().purge(3), store().purge(3)));
        assertResult(RESULT, first);
    }

    @Test
    public void oneRacerGetsANewKeyALapsedOneOrAnExpiredOne() throws Exception {
        assertEquals(1, winners());
        elapse(LEASE.plus(MOMENT));
        assertEquals(1, winners());
        elapse(LEASE.plus(MOMENT));
        store().complete(first, acquire(first), RESULT);
        elapse(TTL.plus(MOMENT));
        assertEquals(1, winners());
    }

    private int winners() throws InterruptedException, ExecutionException {
        CyclicBarrier start = new CyclicBarrier(RACERS);
        Callable<Claim> racer = () -> {
            start.await(1, TimeUnit.MINUTES);
            return claim(first);
        };
        ExecutorService pool = Executors.newFixedThreadPool(RACERS, threads());
        try {
            int winners = 0;
            for (Future<Claim> claim : pool.invokeAll(Collections.nCopies(RACERS, racer))) {
                winners += claim.get() instanceof Acquired ? 1 : 0;
            }
            return winners;
        } finally {
            pool.shutdownNow();
        }
    }

    private void assertResult(Payload expected, IdempotencyContext context) {
        assertEquals(expected, assertInstanceOf(Completed.class, claim(context)).payload());
    }

    private String acquire(IdempotencyContext context) {
        String lease = UUID.randomUUID().toString();
        assertInstanceOf(Acquired.class, store().claim(context, lease));
        return lease;
    }

    private Claim claim(IdempotencyContext context) {
        return store().claim(context, UUID.randomUUID().toString());
    }

    private static IdempotencyContext context(Caller caller, String scope, String key, String request) {
        return IdempotencyContext.of(caller, scope, key, Fingerprint.of(request))
                .withLease(LEASE)
                .withTtl(TTL);
    }
}
