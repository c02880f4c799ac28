package dev.semel.it.harness;

import dev.semel.testdb.ExternalProgram;
import java.util.List;
import java.util.Map;

/** What processes listen on. */
public final class Sockets {
    public static final String LOOPBACK = "(127\\.0\\.0\\.1|\\[::ffff:127\\.0\\.0\\.1]|\\[::1]):\\d+";

    private Sockets() {}

    /** The local address and port of each TCP and UDP socket that the process listens on. */
    public static List<String> listening(long pid) {
        return Program.run(Map.of(), ExternalProgram.require("ss").toString(), "-Hltunp")
                .out()
                .lines()
                .filter(line -> line.contains("pid=" + pid + ","))
                .map(line -> line.split("\\s+")[4])
                .toList();
    }
}
