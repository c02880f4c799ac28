package dev.semel.it.faults;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.semel.it.faults.Command.Reply;
import dev.semel.it.faults.Evidence.Chain;
import dev.semel.it.faults.Evidence.Entry;
import dev.semel.it.faults.Evidence.Event;
import dev.semel.it.faults.Evidence.Result;
import dev.semel.it.faults.Evidence.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Holds a run's evidence against Semel's promises. Each command of the workload raises one event. */
final class Checker {

    enum Kind {
        /** An answer that the workflow does not call for, such as a 500, or a 409 because a retry ran again. */
        WRONG_ANSWER,
        ANSWERS_DIFFER,
        /** An acknowledged command has no effect. */
        LOST,
        DOUBLED,
        /** A command's result, audit entry, event and row did not commit together. */
        TORN,
        /** Something exists of a command that rolled back, or that nobody sent. */
        GHOST,
        AUDIT_MISMATCH,
        UNDELIVERED,
        OUT_OF_ORDER,
        FEED_WRONG,
        CHAIN_BROKEN
    }

    record Violation(Kind kind, String detail) {}

    private final Evidence evidence;
    private final List<Violation> violations = new ArrayList<>();
    private final Index<Result> resultsByKey;
    private final Index<Entry> entriesByKey;
    private final Index<Row> rowsByKey;
    private final Index<Event> eventsById;

    private Checker(Evidence evidence) {
        this.evidence = evidence;
        resultsByKey = Index.of(evidence.results(), Result::key);
        entriesByKey = Index.of(evidence.entries(), Entry::key);
        rowsByKey = Index.of(evidence.rows(), Row::key);
        eventsById = Index.of(evidence.events(), Event::id);
    }

    static List<Violation> check(Evidence evidence) {
        Checker checker = new Checker(evidence);
        evidence.commands().forEach(checker::checkAnswers);
        evidence.commands().forEach(checker::checkEffects);
        checker.checkNothingElseExists();
        checker.checkVersions();
        checker.checkAudit();
        checker.checkDelivery();
        checker.checkFeed();
        checker.checkChains();
        return checker.violations;
    }

    private void checkAnswers(Command command) {
        if (command.replies().stream().anyMatch(reply -> reply.status() != command.expected())) {
            report(Kind.WRONG_ANSWER, command);
        } else if (Set.copyOf(command.replies()).size() > 1) {
            report(Kind.ANSWERS_DIFFER, command);
        }
    }

    private void checkEffects(Command command) {
        List<Result> results = resultsByKey.get(command.key());
        List<Entry> entries = entriesByKey.get(command.key());
        List<Row> rows = rowsByKey.get(command.key());
        if (results.isEmpty() && entries.isEmpty() && rows.isEmpty()) {
            if (command.isAcknowledged()) {
                report(Kind.LOST, command);
            }
        } else if (command.mustRollBack()) {
            report(Kind.GHOST, command, results, entries, rows);
        } else if (results.size() > 1 || entries.size() > 1 || rows.size() > 1) {
            report(Kind.DOUBLED, command, results, entries, rows);
        } else if (results.isEmpty()
                || entries.isEmpty()
                || !results.get(0).commandId().equals(entries.get(0).commandId())) {
            report(Kind.TORN, command, results, entries, rows);
        } else if (command.replies().stream()
                .filter(reply -> reply.status() < 300)
                .map(Reply::resource)
                .anyMatch(resource -> !resource.equals(entries.get(0).entity()))) {
            report(Kind.LOST, command, entries);
        }
    }

    private void checkNothingElseExists() {
        Set<String> sent = evidence.commands().stream().map(Command::key).collect(toSet());
        Stream.of(resultsByKey, entriesByKey, rowsByKey)
                .flatMap(index -> index.groups().keySet().stream())
                .filter(key -> !sent.contains(key))
                .distinct()
                .forEach(key -> report(Kind.GHOST, key));
    }

    /** The business rows are the one witness that Semel does not write itself. */
    private void checkVersions() {
        Index<Event> byAggregate = Index.of(evidence.events(), Event::aggregate);
        Set<String> withoutRow = new HashSet<>(byAggregate.groups().keySet());
        for (Row row : evidence.rows()) {
            withoutRow.remove(row.id());
            if (row.version() != byAggregate.get(row.id()).size()) {
                report(Kind.TORN, row, byAggregate.get(row.id()));
            }
        }
        withoutRow.forEach(aggregate -> report(Kind.TORN, byAggregate.get(aggregate)));
    }

    private void checkAudit() {
        Index<Entry> entriesById = Index.of(evidence.entries(), Entry::id);
        for (Event event : evidence.events()) {
            List<Entry> entries = entriesById.get(event.id());
            if (entries.size() != 1
                    || !entries.get(0).commandId().equals(event.commandId())
                    || !entries.get(0).entity().equals(event.aggregate())) {
                report(Kind.AUDIT_MISMATCH, event, entries);
            }
        }
        evidence.entries().stream()
                .filter(entry -> eventsById.get(entry.id()).size() != 1)
                .forEach(entry -> report(Kind.AUDIT_MISMATCH, entry));
    }

    private void checkDelivery() {
        checkSequence(evidence.accepted(), Kind.UNDELIVERED, Kind.OUT_OF_ORDER);
    }

    private void checkFeed() {
        checkSequence(evidence.feed(), Kind.FEED_WRONG, Kind.FEED_WRONG);
        Set<String> seen = new HashSet<>();
        evidence.feed().stream().filter(id -> !seen.add(id)).forEach(id -> report(Kind.FEED_WRONG, "repeated", id));
    }

    /** Every event is there, and no other, and none comes before its aggregate's previous one. A repeat may be late. */
    private void checkSequence(List<String> ids, Kind missing, Kind early) {
        Map<String, Long> reached = new HashMap<>();
        for (String id : ids) {
            if (eventsById.get(id).isEmpty()) {
                report(Kind.GHOST, "an event that never committed", id);
                continue;
            }
            Event event = eventsById.get(id).get(0);
            if (event.number() > reached.getOrDefault(event.aggregate(), 0L) + 1) {
                report(early, event);
            }
            reached.merge(event.aggregate(), event.number(), Math::max);
        }
        Set<String> seen = new HashSet<>(ids);
        evidence.events().stream().filter(event -> !seen.contains(event.id())).forEach(event -> report(missing, event));
    }

    private void checkChains() {
        long sealed = evidence.chains().stream().mapToLong(Chain::sealed).sum();
        if (!evidence.chains().stream().allMatch(Chain::valid)
                || sealed != evidence.entries().size()) {
            report(Kind.CHAIN_BROKEN, evidence.chains(), evidence.entries().size() + " entries");
        }
    }

    private void report(Kind kind, Object... facts) {
        violations.add(new Violation(kind, List.of(facts).toString()));
    }

    private record Index<T>(Map<String, List<T>> groups) {
        static <T> Index<T> of(List<T> items, Function<T, String> key) {
            return new Index<>(items.stream().collect(groupingBy(key)));
        }

        List<T> get(String key) {
            return groups.getOrDefault(key, List.of());
        }
    }
}
