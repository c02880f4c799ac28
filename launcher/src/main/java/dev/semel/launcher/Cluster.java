package dev.semel.launcher;

import dev.semel.SemelException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * One process's use of a data directory's PostgreSQL. Each user holds a shared file lock: the first in starts the
 * server, or adopts one that a killed command left running, and the last out stops it.
 */
final class Cluster implements Closeable {
    static final String USER = "semel";

    private static final String DIRECTORY = "postgres";
    private static final String TRANSITION_LOCK = "postgres-start-or-stop";
    private static final String USERS_LOCK = "postgres-users";
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    /** On the command line, where no configuration file can override them. */
    private static final String FIXED_SETTINGS = "-c listen_addresses=127.0.0.1 -c unix_socket_directories="
            + " -c fsync=on -c synchronous_commit=on -c full_page_writes=on";

    private final DataDirectory data;
    private final Path directory;
    private final PostgresPrograms programs;
    private final String password;
    private final int port;
    private final FileChannel users;

    private Cluster(DataDirectory data) throws IOException {
        this.data = data;
        directory = data.resolve(DIRECTORY);
        programs = PostgresPrograms.unpackInto(data);
        Path passwordFile = data.resolve("postgres-password");
        if (!existsIn(data)) {
            create(data.fileOnce("postgres-password", () -> UUID.randomUUID().toString()));
        }
        password = Files.readString(passwordFile).strip();
        port = isUnused() ? adoptOrStart() : portInUse();
        users = data.lockFile(USERS_LOCK);
        users.lock(0, Long.MAX_VALUE, true);
    }

    static boolean existsIn(DataDirectory data) {
        return Files.exists(data.resolve(DIRECTORY));
    }

    static Cluster join(DataDirectory data) throws IOException {
        try (FileChannel transition = data.lockFile(TRANSITION_LOCK)) {
            transition.lock();
            return new Cluster(data);
        }
    }

    String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
    }

    String password() {
        return password;
    }

    @Override
    public void close() throws IOException {
        try (FileChannel transition = data.lockFile(TRANSITION_LOCK)) {
            transition.lock();
            users.close();
            if (isUnused() && runningPort().isPresent()) {
                control("stop", "--mode=fast");
            }
        }
    }

    private boolean isUnused() throws IOException {
        try (FileChannel others = data.lockFile(USERS_LOCK)) {
            return others.tryLock() != null;
        }
    }

    private int adoptOrStart() throws IOException {
        Optional<Integer> running = runningPort();
        return running.isPresent() ? running.get() : start();
    }

    /** Judges nothing by process ids and starts nothing: the other user may be in another container. */
    private int portInUse() throws IOException {
        PidFile state = PidFile.read(pidFile());
        if (!state.isReady()) {
            throw new SemelException("Another command holds the database in " + directory + ", but it is not running.");
        }
        return state.port();
    }

    private Path pidFile() {
        return directory.resolve("postmaster.pid");
    }

    /** Builds the cluster under another name first, so that a crash leaves either all of it or none. */
    private void create(Path passwordFile) throws IOException {
        Path draft = data.scratch(DIRECTORY + ".new");
        programs.run(
                "initdb",
                "--pgdata=" + draft,
                "--username=" + USER,
                "--pwfile=" + passwordFile,
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                // Every commit waits while a new segment is filled with zeros, which takes 15 ms or more for the usual
                // 16 MiB.
                "--wal-segsize=2",
                "--locale=C");
        Files.writeString(
                draft.resolve("postgresql.conf"), Installation.resource("postgresql.conf"), StandardOpenOption.APPEND);
        Files.move(draft, directory, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Tries more than once: a killed server's children take a moment to notice, and a free port can be taken. */
    private int start() throws IOException {
        Path log = data.log("postgres");
        for (int attempt = 1; ; attempt++) {
            int free = Ports.free();
            try {
                control("start", "--log=" + log, "--options=-p " + free + " " + FIXED_SETTINGS);
                return free;
            } catch (SemelException e) {
                if (attempt == 3) {
                    throw new SemelException("PostgreSQL did not start: " + lastComplaint(log, e) + " See " + log);
                }
                pause(Duration.ofSeconds(1));
            }
        }
    }

    private void control(String action, String... options) throws IOException {
        List<String> common = List.of(action, "--pgdata=" + directory, "--wait", "--timeout=" + PATIENCE.toSeconds());
        programs.run(
                "pg_ctl", Stream.concat(common.stream(), Stream.of(options)).toArray(String[]::new));
    }

    /** The port of this cluster's server, once it has finished starting; empty once it is known not to run. */
    private Optional<Integer> runningPort() throws IOException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (Instant.now().isBefore(deadline)) {
            PidFile state = PidFile.read(pidFile());
            Optional<ProcessHandle> process = state.process();
            if (process.isEmpty()) {
                return Optional.empty();
            }
            String command = process.get().info().commandLine().orElse("");
            if (!command.contains(directory.toString())) {
                // PostgreSQL would take whatever now has the id for a running server. If that is a PostgreSQL, it
                // may be this very cluster's under an earlier name, and then the refusal protects the data.
                if (!command.contains("postgres")) {
                    Files.deleteIfExists(pidFile());
                }
                return Optional.empty();
            }
            if (state.isReady()) {
                return Optional.of(state.port());
            }
            pause(Duration.ofMillis(100));
        }
        throw new SemelException("The PostgreSQL in " + directory + " neither starts nor stops. See its log.");
    }

    private static String lastComplaint(Path log, SemelException fallback) throws IOException {
        String text = Files.exists(log) ? new String(Files.readAllBytes(log), StandardCharsets.UTF_8) : "";
        return text.lines()
                .filter(line -> line.contains("FATAL:") || line.contains("PANIC:"))
                .reduce((earlier, later) -> later)
                .map(line -> line.replaceFirst(".*(FATAL|PANIC):\\s*", "") + ".")
                .orElse(String.valueOf(fallback.getMessage()));
    }

    private static void pause(Duration duration) {
        LockSupport.parkNanos(duration.toNanos());
    }

    /** The lines of {@code postmaster.pid}, which the server writes one by one as it starts. */
    private record PidFile(List<String> lines) {

        static PidFile read(Path file) throws IOException {
            try {
                return new PidFile(Files.readAllLines(file));
            } catch (NoSuchFileException e) {
                return new PidFile(List.of());
            }
        }

        Optional<ProcessHandle> process() {
            return lines.stream()
                    .findFirst()
                    .filter(pid -> pid.matches("\\d{1,18}"))
                    .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)));
        }

        boolean isReady() {
            return lines.size() > 7 && lines.get(7).startsWith("ready");
        }

        int port() {
            return Integer.parseInt(lines.get(3));
        }
    }
}
