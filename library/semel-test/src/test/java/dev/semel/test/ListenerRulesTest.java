package dev.semel.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.semel.idempotency.IdempotencyContext;
import dev.semel.idempotency.IdempotencyEngine;
import dev.semel.idempotency.IdempotencyLifecycleListener;
import dev.semel.idempotency.IdempotencyStore;
import dev.semel.idempotency.Outcome;
import dev.semel.idempotency.Payload;
import dev.semel.test.RecordingListener.Call;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

/** The rules in plain Java. Those that need a transaction are tested in the container. */
class ListenerRulesTest extends EngineFixture {
    private final IdempotencyStore store = Backend.MEMORY.empty().store();

    @Test
    void listenersAreCalledInListOrder() {
        List<String> calls = new ArrayList<>();

        run(
                engine(store, onEach(name -> calls.add("a." + name)), onEach(name -> calls.add("b." + name))),
                () -> "receipt");

        assertThat(calls).containsExactly("a.onAcquired", "b.onAcquired", "a.onCompleted", "b.onCompleted");
    }

    @Test
    void aLeasesCallbacksSurroundTheActionOnItsThreadWithOneId() {
        run(engine(store), () -> String.join(",", recorded.history(KEY)));

        List<Call> calls = recorded.calls();
        assertThat(calls).extracting(Call::thread).containsExactly(Thread.currentThread(), Thread.currentThread());
        assertThat(calls.get(1).leaseId()).isNotNull().isEqualTo(calls.get(0).leaseId());
        assertThat(calls.get(1).payload().bytes()).asString().isEqualTo("ACQUIRED");
    }

    @Test
    void onCompletedComesOnlyOnceTheStoreHasTheResult() {
        List<IdempotencyStore.Claim> seen = new ArrayList<>();
        IdempotencyLifecycleListener looking = new IdempotencyLifecycleListener() {
            @Override
            public void onCompleted(IdempotencyContext ctx, String leaseId, Payload payload) {
                seen.add(store.claim(ctx, UUID.randomUUID().toString()));
            }
        };

        run(engine(store, looking), () -> "receipt");

        assertThat(seen).singleElement().isInstanceOf(IdempotencyStore.Completed.class);
    }

    @Test
    void aListenersExceptionIsLoggedAndChangesNothing() {
        List<LogRecord> logged = new ArrayList<>();
        Logger log = Logger.getLogger(IdempotencyEngine.class.getName());
        log.setFilter(record -> !logged.add(record));
        IdempotencyLifecycleListener broken = onEach(name -> {
            throw new IllegalStateException(name);
        });
        IdempotencyEngine engine = engine(store, broken, recorded);
        IOException failure = new IOException();
        try {
            assertThatThrownBy(() -> run(engine, () -> {
                        throw failure;
                    }))
                    .isSameAs(failure)
                    .hasNoSuppressedExceptions();
            Outcome<String> outcome = run(
                    engine,
                    () -> run(engine, EngineFixture::mustNotRun).getClass().getSimpleName());
            assertThat(outcome).isEqualTo(new Outcome.Executed<>("InFlight"));
            assertReplayed(run(engine, EngineFixture::mustNotRun), "InFlight");
        } finally {
            log.setFilter(null);
        }

        assertThat(recorded.history(KEY))
                .containsExactly("ACQUIRED", "FAILED(ACTION)", "ACQUIRED", "IN_FLIGHT", "COMPLETED", "DUPLICATE");
        assertThat(logged).hasSize(6).allSatisfy(record -> {
            assertThat(record.getLevel()).isEqualTo(Level.WARNING);
            assertThat(record.getMessage())
                    .contains(
                            broken.getClass().getName(),
                            record.getThrown().getMessage(),
                            "pay",
                            context(KEY).recordKey().id().toString())
                    .doesNotContain(KEY);
        });
    }

    @Test
    void anErrorInOnAcquiredIsRethrownOnceTheKeyIsFreeAndAllHaveHeard() {
        IdempotencyEngine engine = engine(store, errorIn("onAcquired"), recorded);

        assertThatThrownBy(() -> run(engine, EngineFixture::mustNotRun)).isInstanceOf(LinkageError.class);

        assertThat(recorded.history(KEY)).containsExactly("ACQUIRED", "FAILED(ACTION)");
        assertThat(run(engine(store), () -> "again")).isInstanceOf(Outcome.Executed.class);
    }

    @Test
    void anErrorInOnCompletedIsRethrownAndTheResultStands() {
        IdempotencyEngine engine = engine(store, errorIn("onCompleted"), recorded);

        assertThatThrownBy(() -> run(engine, () -> "receipt")).isInstanceOf(LinkageError.class);

        assertReplayed(run(engine, EngineFixture::mustNotRun), "receipt");
        assertThat(recorded.history(KEY)).containsExactly("ACQUIRED", "COMPLETED", "DUPLICATE");
    }

    @Test
    void anErrorInOnFailedIsRethrownWithTheActionsException() {
        IOException failure = new IOException();

        assertThatThrownBy(() -> run(engine(store, errorIn("onFailed"), recorded), () -> {
                    throw failure;
                }))
                .isInstanceOf(LinkageError.class)
                .hasSuppressedException(failure);

        assertThat(recorded.history(KEY)).containsExactly("ACQUIRED", "FAILED(ACTION)");
    }

    private static IdempotencyLifecycleListener errorIn(String callback) {
        return onEach(name -> {
            if (name.equals(callback)) {
                throw new LinkageError();
            }
        });
    }

    private static IdempotencyLifecycleListener onEach(Consumer<String> callback) {
        Class<IdempotencyLifecycleListener> type = IdempotencyLifecycleListener.class;
        return type.cast(
                Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    callback.accept(method.getName());
                    return null;
                }));
    }
}
