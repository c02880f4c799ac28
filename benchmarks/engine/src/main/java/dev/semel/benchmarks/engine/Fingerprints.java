package dev.semel.benchmarks.engine;

import dev.semel.idempotency.Fingerprint;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The digest of a request's body. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class Fingerprints {
    private static final String LINE = """
            {"sku":"SKU-%08x","description":"Part %016x","quantity":%d,"unitPrice":%d.%02d}""";

    @Param({"256", "1048576"})
    public int bytes;

    private byte[] json = {};

    @Setup
    public void write() {
        json = order(bytes);
    }

    @Benchmark
    public Fingerprint ofJson() {
        return Fingerprint.ofJson(json);
    }

    /** An order with as many lines as it takes to reach the size. */
    static byte[] order(int size) {
        Random random = new Random(1);
        StringJoiner order = new StringJoiner(",", "{\"supplier\":\"Acme\",\"currency\":\"EUR\",\"lines\":[", "]}");
        while (order.length() < size) {
            order.add(LINE.formatted(
                    random.nextInt(),
                    random.nextLong(),
                    random.nextInt(100),
                    random.nextInt(900),
                    random.nextInt(100)));
        }
        return order.toString().getBytes(StandardCharsets.UTF_8);
    }
}
