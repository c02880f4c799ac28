package dev.semel.it.service.listeners;

import dev.semel.idempotency.Fingerprint;
import dev.semel.idempotency.IdempotencyContext;
import dev.semel.idempotency.container.RequestKey;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Records what happens under one idempotency key, and makes things happen there. A point is {@code observer}, where an
 * order's event is observed in its transaction, or a listener's name and a callback, as in {@code first.onAcquired}.
 */
public final class Script {
    private static final Map<String, Script> BY_KEY = new ConcurrentHashMap<>();

    private final String key = UUID.randomUUID().toString();
    private final Map<String, Runnable> steps = new ConcurrentHashMap<>();
    private final List<Call> calls = new CopyOnWriteArrayList<>();

    /** The detail is the lease id, or else the payload or the time to wait. */
    record Call(String listener, String callback, Object detail, Thread thread) {}

    public Script() {
        BY_KEY.put(key, this);
    }

    public String key() {
        return key;
    }

    /** Replaces what happens at the point. */
    public void at(String point, Runnable step) {
        steps.put(point, step);
    }

    /** In order; a failure as {@code onFailed(ACTION)}. */
    public List<String> callbacksOf(String listener) {
        return calls.stream()
                .filter(call -> call.listener.equals(listener))
                .map(Call::callback)
                .toList();
    }

    List<Call> calls() {
        return calls;
    }

    RequestKey request(String content) {
        return new RequestKey(key, Fingerprint.of(content));
    }

    static void called(IdempotencyContext ctx, String listener, String callback, Object detail) {
        Script script = BY_KEY.get(ctx.key());
        if (script != null) {
            script.calls.add(new Call(listener, callback, detail, Thread.currentThread()));
            reached(ctx, listener + "." + callback);
        }
    }

    static void reached(IdempotencyContext ctx, String point) {
        Script script = BY_KEY.get(ctx.key());
        if (script != null) {
            script.steps.getOrDefault(point, () -> {}).run();
        }
    }
}
