package dev.semel.audit.attempts;

import dev.semel.audit.attempts.Attempt.Outcome;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What happened between two flushes, in bounded memory. Not thread-safe. */
final class Tally {
    /** Like attempts beyond these are folded into the last. */
    static final int ROWS_PER_SUBJECT = 5;

    /** One tenant's flood leaves room for the others. */
    static final int ROWS_PER_TENANT = 100;

    static final int MAX_ROWS = 500;
    private static final int MAX_TENANTS = 10_000;

    /** What like attempts share. */
    record Subject(
            String tenant,
            String caller,
            String scope,
            String key,
            Outcome outcome,
            @Nullable String phase,
            @Nullable String error) {}

    static final class Row {
        final Subject subject;
        final @Nullable String requestId;
        final long nanoTime = System.nanoTime();
        long count = 1;

        Row(Subject subject, @Nullable String requestId) {
            this.subject = subject;
            this.requestId = requestId;
        }
    }

    static final class Counts {
        final Map<Outcome, Long> byOutcome = new EnumMap<>(Outcome.class);
        long executed;
        int rows;
    }

    final List<Row> rows = new ArrayList<>();
    final Map<String, Counts> tenants = new HashMap<>();
    private final Map<Subject, List<Row>> bySubject = new HashMap<>();

    void executed(String tenant) {
        counts(tenant).executed++;
    }

    /** Always counts the attempt, and says whether there was room to keep it too. */
    boolean attempted(Subject subject, @Nullable String requestId) {
        Counts counts = counts(subject.tenant());
        counts.byOutcome.merge(subject.outcome(), 1L, Long::sum);
        List<Row> like = bySubject.getOrDefault(subject, List.of());
        if (like.size() < ROWS_PER_SUBJECT && counts.rows < ROWS_PER_TENANT && rows.size() < MAX_ROWS) {
            Row row = new Row(subject, requestId);
            rows.add(row);
            counts.rows++;
            bySubject.computeIfAbsent(subject, absent -> new ArrayList<>()).add(row);
            return true;
        }
        if (like.isEmpty()) {
            return false;
        }
        like.get(like.size() - 1).count++;
        return true;
    }

    private Counts counts(String tenant) {
        return tenants.size() < MAX_TENANTS
                ? tenants.computeIfAbsent(tenant, absent -> new Counts())
                : tenants.getOrDefault(tenant, new Counts());
    }
}
