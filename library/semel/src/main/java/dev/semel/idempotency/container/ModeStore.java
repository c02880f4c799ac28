package dev.semel.idempotency.container;

import dev.semel.idempotency.IdempotencyContext;
import dev.semel.idempotency.IdempotencyStore;
import dev.semel.idempotency.Mode;
import dev.semel.idempotency.Payload;
import dev.semel.idempotency.Transactions;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sends a joined command to the store in its transaction, and an autonomous one to the lease store with its transaction
 * suspended. Leases have a pool of their own, so commands that hold every application connection still get theirs.
 */
record ModeStore(IdempotencyStore joined, @Nullable IdempotencyStore leases, Transactions transactions)
        implements IdempotencyStore {

    @Override
    public Claim claim(IdempotencyContext context, String leaseId) {
        return route(context, store -> store.claim(context, leaseId));
    }

    @Override
    public boolean extend(IdempotencyContext context, String leaseId) {
        return route(context, store -> store.extend(context, leaseId));
    }

    @Override
    public boolean complete(IdempotencyContext context, String leaseId, Payload payload) {
        return route(context, store -> store.complete(context, leaseId, payload));
    }

    @Override
    public void release(IdempotencyContext context, String leaseId) {
        transactions.outside(() -> Objects.requireNonNull(leases).release(context, leaseId));
    }

    /** On the lease pool if there is one: the purge shares its threads with heartbeats, and must not wait for long. */
    @Override
    public int purge(int limit) {
        return Objects.requireNonNullElse(leases, joined).purge(limit);
    }

    private <T> T route(IdempotencyContext context, Function<IdempotencyStore, T> call) {
        if (context.mode() == Mode.JOIN_TRANSACTION) {
            return call.apply(joined);
        }
        return transactions.callOutside(() -> call.apply(Objects.requireNonNull(leases)));
    }
}
