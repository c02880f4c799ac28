package dev.semel.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.semel.idempotency.Codec;
import dev.semel.idempotency.IdempotencyContext;
import dev.semel.idempotency.IdempotencyEngine;
import dev.semel.idempotency.IdempotencyStore;
import dev.semel.idempotency.InvalidKeyException;
import dev.semel.idempotency.KeyReusedException;
import dev.semel.idempotency.Lease;
import dev.semel.idempotency.LeaseLostException;
import dev.semel.idempotency.Limits;
import dev.semel.idempotency.Outcome;
import dev.semel.idempotency.OutcomeUnknownException;
import dev.semel.idempotency.UnreadableResultException;
import dev.semel.idempotency.UnstorableResultException;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Backend.class)
class EngineTest extends EngineFixture {
    private static final Duration PATIENT = Duration.ofMinutes(1);

    private final Backend.Empty backend;
    private final IdempotencyEngine engine;

    EngineTest(Backend kind) {
        backend = kind.empty();
        engine = engine(backend.store());
    }

    @Test
    void theSecondCallGetsTheFirstResult() {
        assertThat(run(engine, () -> "receipt")).isEqualTo(new Outcome.Executed<>("receipt"));
        assertReplayed(run(engine, EngineFixture::mustNotRun), "receipt");

        assertThat(recorded.history(KEY)).containsExactly("ACQUIRED", "COMPLETED", "DUPLICATE");
    }

    @Test
    void anExceptionReachesTheCallerUnchangedAndFreesTheKey() {
        IOException failure = new IOException();

        assertThatThrownBy(() -> run(engine, () -> {
                    throw failure;
                }))
                .isSameAs(failure);

        assertThat(run(engine, () -> "again")).isEqualTo(new Outcome.Executed<>("again"));
        assertThat(recorded.history(KEY)).containsExactly("ACQUIRED", "FAILED(ACTION)", "ACQUIRED", "COMPLETED");
    }

    @Test
    void anotherRequestUnderTheKeyIsRefusedWithoutACallbackOrTheKeyInItsMessage() throws Exception {
        IdempotencyContext other = context(KEY, "other").withMaxWait(PATIENT);
        Running first = start(engine, context(KEY));
        assertThatThrownBy(() -> engine(backend.store()).execute(other, EngineFixture::mustNotRun, Codec.TEXT))
                .isInstanceOf(KeyReusedException.class);
        first.finish("receipt");

        assertThatThrownBy(() -> engine.execute(other, EngineFixture::mustNotRun, Codec.TEXT))
                .isInstanceOf(KeyReusedException.class)
                .hasMessageContaining("pay")
                .hasMessageNotContaining(KEY);
        assertThat(recorded.history(KEY)).containsExactly("ACQUIRED", "COMPLETED");
    }

    @Test
    void aKeyThatCannotBeStoredIsRefused() {
        for (String key : List.of("", " ", "k".repeat(256), "a\0b", "\uD83D")) {
            assertThatThrownBy(() -> context(key)).isInstanceOf(InvalidKeyException.class);
        }
    }

    @Test
    void twentyFirstCallsOnTwoNodesHaveOneEffect() throws Exception {
        List<IdempotencyEngine> nodes = List.of(engine, engine(backend.store()));
        AtomicInteger effects = new AtomicInteger();
        AtomicInteger turn = new AtomicInteger();
        Callable<Outcome<String>> call = () -> nodes.get(turn.getAndIncrement() % 2)
                .execute(context(KEY).withMaxWait(PATIENT), () -> "run " + effects.incrementAndGet(), Codec.TEXT);

        for (Future<Outcome<String>> outcome : threads.invokeAll(Collections.nCopies(20, call))) {
            if (outcome.get() instanceof Outcome.Replayed<String> replayed) {
                assertThat(replayed.value()).isEqualTo("run 1");
            }
        }
        assertThat(effects).hasValue(1);
    }

    @Test
    void aDuplicateOnAnotherNodeWaitsForTheResult() throws Exception {
        Running first = start(engine, context(KEY));
        AtomicInteger asked = new AtomicInteger();
        IdempotencyEngine other = engine(intercepted(backend.store(), method -> asked.incrementAndGet()));
        Future<Outcome<String>> duplicate = threads.submit(
                () -> other.execute(context(KEY).withMaxWait(PATIENT), EngineFixture::mustNotRun, Codec.TEXT));
        await().until(() -> asked.get() > 1);

        first.finish("receipt");

        assertReplayed(duplicate.get(), "receipt");
    }

    @Test
    void onlyAFewOfTwoHundredDuplicatesWaitAndOtherKeysAreServed() throws Exception {
        Running slow = start(engine, context(KEY));
        List<Future<Outcome<String>>> duplicates = IntStream.range(0, 200)
                .mapToObj(i -> threads.submit(
                        () -> engine.execute(context(KEY).withMaxWait(PATIENT), EngineFixture::mustNotRun, Codec.TEXT)))
                .toList();
        await().until(() -> duplicates.stream().filter(Future::isDone).count() == 200 - Limits.DEFAULT.maxWaiters());

        assertThat(engine.execute(context("other"), () -> "served", Codec.TEXT))
                .isEqualTo(new Outcome.Executed<>("served"));

        List<Future<Outcome<String>>> waiting =
                duplicates.stream().filter(each -> !each.isDone()).toList();
        slow.finish("receipt");
        assertThat(waiting).hasSize(Limits.DEFAULT.maxWaiters());
        for (Future<Outcome<String>> each : waiting) {
            assertReplayed(each.get(), "receipt");
        }
    }

    @Test
    void aCallWithItsOwnKeyIsInFlightAtOnceAndOneWithAnotherKeyRuns() {
        run(engine, () -> {
            assertThat(engine.execute(
                            context(KEY).withMaxWait(Duration.ofDays(1)), EngineFixture::mustNotRun, Codec.TEXT))
                    .isInstanceOf(Outcome.InFlight.class);
            engine.execute(
                    context("inner"),
                    () -> Lease.current().orElseThrow().context().key(),
                    Codec.TEXT);
            assertThat(Lease.current().orElseThrow().context().key()).isEqualTo(KEY);
            return "outer";
        });

        assertReplayed(engine.execute(context("inner"), EngineFixture::mustNotRun, Codec.TEXT), "inner");
        assertThat(Lease.current()).isEmpty();
    }

    @Test
    void heartbeatsKeepAnActionsKeyThroughThreeLeasesAndFireNoCallback() throws Exception {
        AtomicInteger beats = new AtomicInteger();
        Duration lease = Duration.ofSeconds(2);
        IdempotencyStore counted =
                intercepted(backend.store(), method -> beats.addAndGet(method.equals("extend") ? 1 : 0));
        Running slow = start(engine(counted), context(KEY).withLease(lease));
        IdempotencyEngine other = new IdempotencyEngine(backend.store(), scheduler);

        for (int step = 0; step < 6; step++) {
            int seen = beats.get();
            await().pollInterval(Duration.ofMillis(5)).until(() -> beats.get() > seen);
            // The scheduler has one thread, so this runs once the heartbeat has reached the store.
            scheduler.submit(() -> backend.elapse().accept(lease.dividedBy(2))).get();
            assertThat(run(other, EngineFixture::mustNotRun)).isInstanceOf(Outcome.InFlight.class);
        }

        assertThat(slow.finish("receipt")).isEqualTo(new Outcome.Executed<>("receipt"));
        assertThat(recorded.history(KEY)).containsExactly("ACQUIRED", "COMPLETED");
    }

    @Test
    void aFrozenHolderCanNeitherCompleteNorReleaseAfterATakeover() throws Exception {
        Running completing = start(engine, context(KEY));
        backend.elapse().accept(Duration.ofHours(2));
        Running failing = start(engine, context(KEY));
        backend.elapse().accept(Duration.ofHours(2));
        Running current = start(engine, context(KEY));

        assertThatThrownBy(() -> completing.finish("stale")).hasCauseInstanceOf(LeaseLostException.class);
        failing.ending().completeExceptionally(new IOException());
        assertThatThrownBy(failing.call()::get).hasRootCauseInstanceOf(IOException.class);
        assertThat(run(engine, EngineFixture::mustNotRun)).isInstanceOf(Outcome.InFlight.class);
        current.finish("current");

        assertReplayed(run(engine, EngineFixture::mustNotRun), "current");
        assertThat(recorded.history(KEY)).containsSubsequence("FAILED(COMPLETION)", "FAILED(ACTION)", "COMPLETED");
    }

    @Test
    void anActionLearnsThatItsHeartbeatsAreNotGettingThrough() {
        IdempotencyEngine cutOff = engine(intercepted(backend.store(), method -> {
            if (method.equals("extend")) {
                throw new IllegalStateException("no route to the database");
            }
        }));

        assertThatThrownBy(() -> cutOff.execute(
                        context(KEY).withLease(Duration.ofMillis(100)),
                        () -> {
                            Lease lease = Lease.current().orElseThrow();
                            await().until(() -> !lease.isHeld());
                            lease.requireHeld();
                            return "unreachable";
                        },
                        Codec.TEXT))
                .isInstanceOf(LeaseLostException.class);
    }

    @Test
    void aResultThatTheStoreDidNotConfirmKeepsItsKeyUntilTheLeaseLapses() {
        AtomicBoolean down = new AtomicBoolean();
        IdempotencyEngine flaky = engine(intercepted(backend.store(), method -> {
            if (down.getAndSet(false)) {
                throw new IllegalStateException("connection lost");
            }
        }));

        assertThatThrownBy(() -> run(flaky, () -> "lost " + down.getAndSet(true)))
                .isInstanceOf(OutcomeUnknownException.class);

        assertThat(run(engine, EngineFixture::mustNotRun)).isInstanceOf(Outcome.InFlight.class);
        assertThat(recorded.history(KEY)).containsExactly("ACQUIRED", "FAILED(COMPLETION)", "IN_FLIGHT");
    }

    @Test
    void aResultOverTheLimitIsRefusedAndOneAtItIsStored() {
        int limit = Limits.DEFAULT.maxResultBytes();

        assertThatThrownBy(() -> run(engine, () -> "x".repeat(limit + 1)))
                .isInstanceOf(UnstorableResultException.class)
                .hasMessageContaining("the limit is " + limit);

        run(engine, () -> "x".repeat(limit));
        assertThat(recorded.history(KEY)).containsExactly("ACQUIRED", "FAILED(COMPLETION)", "ACQUIRED", "COMPLETED");
    }

    @Test
    void aResultThatCanNoLongerBeDecodedIsAnErrorAndNotASecondRun() {
        run(engine, () -> "receipt");
        Codec<String> changed = Codec.of(String::getBytes, bytes -> {
            throw new IllegalArgumentException();
        });

        assertThatThrownBy(() -> engine.execute(context(KEY), EngineFixture::mustNotRun, changed))
                .isInstanceOf(UnreadableResultException.class);
        assertReplayed(run(engine, EngineFixture::mustNotRun), "receipt");
    }
}
