package dev.semel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.Caller;
import dev.semel.idempotency.Action;
import dev.semel.idempotency.Codec;
import dev.semel.idempotency.Fingerprint;
import dev.semel.idempotency.IdempotencyContext;
import dev.semel.idempotency.IdempotencyEngine;
import dev.semel.idempotency.IdempotencyLifecycleListener;
import dev.semel.idempotency.IdempotencyStore;
import dev.semel.idempotency.Outcome;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;

/** What the engine's tests share. */
abstract class EngineFixture {
    static final String KEY = "secret-key";

    final ScheduledExecutorService scheduler = Executors.newSingleThreadScheduledExecutor();
    final ExecutorService threads = Executors.newCachedThreadPool();
    final RecordingListener recorded = new RecordingListener();

    /** An action that runs on another thread until it is told how to end. */
    record Running(CompletableFuture<String> ending, Future<Outcome<String>> call) {
        Outcome<String> finish(String value) throws Exception {
            ending.complete(value);
            return call.get(1, TimeUnit.MINUTES);
        }
    }

    @AfterEach
    void stop() {
        threads.shutdownNow();
        scheduler.shutdownNow();
    }

    IdempotencyEngine engine(IdempotencyStore store, IdempotencyLifecycleListener... listeners) {
        return new IdempotencyEngine(store, scheduler, listeners.length == 0 ? List.of(recorded) : List.of(listeners));
    }

    /** Its lease is too long for a heartbeat to come during a test, and it does not wait. */
    static IdempotencyContext context(String key) {
        return context(key, "request");
    }

    static IdempotencyContext context(String key, String request) {
        return IdempotencyContext.of(new Caller("acme", "buyer"), "pay", key, Fingerprint.of(request))
                .withLease(Duration.ofHours(1))
                .withMaxWait(Duration.ZERO);
    }

    static <E extends Exception> Outcome<String> run(IdempotencyEngine engine, Action<String, E> action) throws E {
        return engine.execute(context(KEY), action, Codec.TEXT);
    }

    static String mustNotRun() {
        throw new AssertionError("The action ran");
    }

    static void assertReplayed(Outcome<String> outcome, String value) {
        assertThat(outcome)
                .isInstanceOfSatisfying(
                        Outcome.Replayed.class,
                        replayed -> assertThat(replayed.value()).isEqualTo(value));
    }

    /** Returns once the action has begun, or the call has ended without it. */
    Running start(IdempotencyEngine engine, IdempotencyContext context) throws Exception {
        CompletableFuture<Void> begun = new CompletableFuture<>();
        CompletableFuture<String> ending = new CompletableFuture<>();
        Future<Outcome<String>> call = threads.submit(() -> {
            try {
                return engine.execute(
                        context,
                        () -> {
                            begun.complete(null);
                            return ending.get();
                        },
                        Codec.TEXT);
            } finally {
                begun.complete(null);
            }
        });
        begun.get(1, TimeUnit.MINUTES);
        return new Running(ending, call);
    }

    /** The store, with a hook that is given each method's name before it runs, and may throw. */
    static IdempotencyStore intercepted(IdempotencyStore store, Consumer<String> before) {
        return (IdempotencyStore) Proxy.newProxyInstance(
                store.getClass().getClassLoader(),
                new Class<?>[] {IdempotencyStore.class},
                (proxy, method, arguments) -> {
                    before.accept(method.getName());
                    try {
                        return method.invoke(store, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }
}
