package dev.semel.it.launcher;

import dev.semel.it.harness.Checkout;
import dev.semel.it.harness.Node;
import dev.semel.testdb.TestDatabase;
import java.util.List;

/** A node's running embedded PostgreSQL, found the way an operator would. */
record Embedded(ProcessHandle process, TestDatabase database) {

    static Embedded of(Node node) {
        List<String> pidFile = Checkout.read(node.dataDirectory().resolve("postgres/postmaster.pid"))
                .lines()
                .toList();
        return new Embedded(
                ProcessHandle.of(Long.parseLong(pidFile.get(0))).orElseThrow(),
                new TestDatabase(
                        "jdbc:postgresql://127.0.0.1:" + pidFile.get(3) + "/postgres",
                        "semel",
                        Checkout.read(node.dataDirectory().resolve("postgres-password"))));
    }
}
