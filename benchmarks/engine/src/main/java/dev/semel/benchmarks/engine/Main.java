package dev.semel.benchmarks.engine;

import dev.semel.schema.Migrations;
import dev.semel.testdb.DurableServer;
import dev.semel.testdb.TestDatabase;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs the benchmarks whose names match its argument, each in a JVM of its own, beside one PostgreSQL. */
public final class Main {
    static final String DATABASE = "database";

    private Main() {}

    static void quieten() {
        Logger.getLogger("").setLevel(Level.WARNING);
    }

    public static void main(String[] arguments) throws Exception {
        quieten();
        try (DurableServer server = new DurableServer()) {
            TestDatabase database = server.create();
            Migrations.SEMEL.apply(database.dataSource());
            new Runner(new OptionsBuilder()
                            .include(arguments[0])
                            .forks(1)
                            .jvmArgs("-XX:+UseParallelGC", "-Xms2g", "-Xmx2g", "-D" + DATABASE + "=" + database.url())
                            .warmupIterations(6)
                            .warmupTime(TimeValue.milliseconds(500))
                            .measurementIterations(8)
                            .measurementTime(TimeValue.milliseconds(250))
                            .shouldFailOnError(true)
                            .build())
                    .run();
        }
    }
}
