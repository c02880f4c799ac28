package dev.semel.test;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.semel.idempotency.IdempotencyEngine;
import dev.semel.idempotency.LeaseLostException;
import dev.semel.idempotency.Outcome;
import dev.semel.test.RecordingListener.Call;
import dev.semel.test.RecordingListener.Callback;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Drives two engines through random steps, and checks each answer against a model of who holds each key. */
class InterleavingTest extends EngineFixture {
    private static final int STEPS = 120;
    private static final Duration LAPSE = Duration.ofHours(2);

    /** Longer than all the lapses of one run together. */
    private static final Duration TTL = LAPSE.multipliedBy(STEPS + 1);

    private final List<Attempt> open = new ArrayList<>();
    private final Map<String, Attempt> holders = new HashMap<>();
    private final Map<String, String> results = new HashMap<>();

    private static final class Attempt {
        final String key;
        final Running running;
        boolean lapsed;

        Attempt(String key, Running running) {
            this.key = key;
            this.running = running;
        }
    }

    static Stream<Arguments> seeds() {
        return Stream.concat(
                IntStream.range(0, 40).mapToObj(seed -> Arguments.of(Backend.MEMORY, seed)),
                IntStream.range(0, 8).mapToObj(seed -> Arguments.of(Backend.POSTGRES, seed)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void eachKeyHasOneResultAndEachLeaseOneTerminalCallback(Backend kind, int seed) throws Exception {
        Random random = new Random(seed * 7919L);
        Backend.Empty backend = kind.empty();
        List<IdempotencyEngine> nodes = List.of(engine(backend.store()), engine(backend.store()));

        for (int step = 0; step < STEPS; step++) {
            int choice = random.nextInt(20);
            if (choice < 10 || open.isEmpty()) {
                call(nodes.get(random.nextInt(2)), "key-" + random.nextInt(6));
            } else if (choice < 13) {
                complete(open.remove(random.nextInt(open.size())), "result " + step);
            } else if (choice < 15) {
                fail(open.remove(random.nextInt(open.size())));
            } else if (choice < 18) {
                backend.elapse().accept(LAPSE);
                holders.values().forEach(holder -> holder.lapsed = true);
            } else {
                backend.elapse().accept(TTL.plus(LAPSE));
                backend.store().purge(choice == 18 ? 100 : 0);
                holders.values().forEach(holder -> holder.lapsed = true);
                results.clear();
                if (choice == 18) {
                    holders.clear();
                }
            }
        }
        for (Attempt attempt : open) {
            fail(attempt);
        }

        Map<String, List<Call>> byLease =
                recorded.calls().stream().filter(call -> call.leaseId() != null).collect(groupingBy(Call::leaseId));
        assertThat(byLease).hasSizeGreaterThan(5).allSatisfy((lease, calls) -> {
            assertThat(calls).hasSize(2);
            assertThat(calls.get(0).callback()).isEqualTo(Callback.ACQUIRED);
            assertThat(calls.get(1).callback()).isIn(Callback.COMPLETED, Callback.FAILED);
        });
    }

    private void call(IdempotencyEngine engine, String key) throws Exception {
        Running running = start(engine, context(key).withTtl(TTL));
        Attempt holder = holders.get(key);
        if (results.containsKey(key)) {
            assertReplayed(running.finish("a second run"), results.get(key));
        } else if (holder != null && !holder.lapsed) {
            assertThat(running.finish("a second run")).isInstanceOf(Outcome.InFlight.class);
        } else {
            Attempt attempt = new Attempt(key, running);
            holders.put(key, attempt);
            open.add(attempt);
        }
    }

    private void complete(Attempt attempt, String value) throws Exception {
        if (holders.remove(attempt.key, attempt)) {
            assertThat(attempt.running.finish(value)).isEqualTo(new Outcome.Executed<>(value));
            assertThat(results.put(attempt.key, value)).isNull();
        } else {
            assertThatThrownBy(() -> attempt.running.finish(value)).hasCauseInstanceOf(LeaseLostException.class);
        }
    }

    private void fail(Attempt attempt) {
        attempt.running.ending().completeExceptionally(new IOException());
        assertThatThrownBy(attempt.running.call()::get).hasRootCauseInstanceOf(IOException.class);
        holders.remove(attempt.key, attempt);
    }
}
