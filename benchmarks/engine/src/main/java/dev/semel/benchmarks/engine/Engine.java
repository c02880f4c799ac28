package dev.semel.benchmarks.engine;

import com.zaxxer.hikari.HikariDataSource;
import dev.semel.Caller;
import dev.semel.idempotency.Codec;
import dev.semel.idempotency.Fingerprint;
import dev.semel.idempotency.IdempotencyContext;
import dev.semel.idempotency.IdempotencyEngine;
import dev.semel.idempotency.InMemoryStore;
import dev.semel.idempotency.Outcome;
import dev.semel.idempotency.postgres.PostgresStore;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One thread's calls, from making the context to having the result as a string. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@SuppressWarnings("NullAway.Init")
public class Engine {
    private static final Caller CALLER = new Caller("acme", "ada");
    private static final Fingerprint REQUEST = Fingerprint.of("request");

    /** The in-memory store is replaced when it holds about this much, or it would outgrow the heap. */
    private static final int MEMORY_BYTES = 64 * 1024 * 1024;

    private static final int RECORD_BYTES = 512;

    @Param({"memory", "postgres"})
    public String store;

    @Param({"256", "1048576"})
    public int bytes;

    private final HikariDataSource pool = new HikariDataSource();
    private ScheduledThreadPoolExecutor scheduler;
    private IdempotencyEngine engine;
    private String result;
    private String known;
    private boolean inMemory;
    private long calls;

    @Setup(Level.Trial)
    public void connect() {
        Main.quieten();
        inMemory = store.equals("memory");
        pool.setJdbcUrl(System.getProperty(Main.DATABASE));
        pool.setUsername("postgres");
        result = new String(Fingerprints.order(bytes), StandardCharsets.UTF_8);
    }

    @Setup(Level.Iteration)
    public void open() {
        scheduler = new ScheduledThreadPoolExecutor(1);
        scheduler.setRemoveOnCancelPolicy(true);
        engine = new IdempotencyEngine(inMemory ? new InMemoryStore() : new PostgresStore(pool), scheduler);
        known = UUID.randomUUID().toString();
        call(known);
    }

    @Benchmark
    public Outcome.Executed<String> execute() {
        if (inMemory && calls % (MEMORY_BYTES / (bytes + RECORD_BYTES)) == 0) {
            close();
            open();
        }
        return (Outcome.Executed<String>) call(known + calls++);
    }

    @Benchmark
    public Outcome.Replayed<String> replay() {
        return (Outcome.Replayed<String>) call(known);
    }

    private Outcome<String> call(String key) {
        return engine.execute(IdempotencyContext.of(CALLER, "order.create", key, REQUEST), () -> result, Codec.TEXT);
    }

    @TearDown(Level.Iteration)
    public void close() {
        engine.close();
        scheduler.shutdownNow();
    }

    @TearDown(Level.Trial)
    public void disconnect() {
        Main.quieten();
        inMemory = store.equals("memory");
        pool.close();
    }
}
