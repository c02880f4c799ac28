package dev.semel.orders.history;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.semel.audit.AuditEntry;
import dev.semel.audit.attempts.Attempt;
import dev.semel.audit.attempts.Attempt.Outcome;
import dev.semel.idempotency.postgres.StoredRecord;
import dev.semel.outbox.OutboxMessage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One command: its execution, if it has had one, and the attempts around it.
 *
 * @param key null for work done without one
 * @param scope null once neither the record nor an attempt is left to name it
 * @param commandId null unless it executed under a key
 * @param record null if it never executed, or once its record is purged
 */
public record History(
        String caller,
        @Nullable String key,
        @Nullable String scope,
        @Nullable UUID commandId,
        @Nullable StoredRecord record,
        List<Attempt> attempts,
        List<AuditEntry> auditEntries,
        List<OutboxMessage> messages) {

    static History withoutKey(AuditEntry entry) {
        return new History(entry.actor(), null, null, null, null, List.of(), List.of(entry), List.of());
    }

    /** Sorts all that one caller did with one key into commands, oldest first. */
    static List<History> under(
            String caller, String key, List<StoredRecord> records, List<Attempt> attempts, List<AuditEntry> entries) {
        Map<String, List<Attempt>> byScope = attempts.stream().collect(groupingBy(Attempt::scope));
        Map<UUID, List<AuditEntry>> byCommand = entries.stream()
                .collect(groupingBy(
                        entry -> Objects.requireNonNullElse(entry.commandId(), entry.id()),
                        LinkedHashMap::new,
                        toList()));
        List<History> found = new ArrayList<>();
        for (StoredRecord record : records) {
            List<Attempt> around = take(byScope, record.scope());
            List<AuditEntry> written = take(byCommand, record.commandId());
            found.add(new History(caller, key, record.scope(), record.commandId(), record, around, written, List.of()));
        }
        String scope = byCommand.size() == 1 ? onlyScopeThatExecuted(byScope).orElse(null) : null;
        byCommand.forEach((id, written) -> {
            List<Attempt> around = scope == null ? List.of() : take(byScope, scope);
            found.add(new History(caller, key, scope, id, null, around, written, List.of()));
        });
        byScope.forEach((other, around) ->
                found.add(new History(caller, key, other, null, null, around, List.of(), List.of())));
        found.sort(Comparator.comparing(History::began));
        return found;
    }

    History with(List<OutboxMessage> raised) {
        return new History(caller, key, scope, commandId, record, attempts, auditEntries, raised);
    }

    /** Entries name no scope, and outlive the record that does. But a replay proves an execution in its scope. */
    private static Optional<String> onlyScopeThatExecuted(Map<String, List<Attempt>> byScope) {
        List<String> scopes = byScope.values().stream()
                .flatMap(List::stream)
                .filter(attempt -> attempt.outcome() == Outcome.REPLAYED)
                .map(Attempt::scope)
                .distinct()
                .toList();
        return scopes.size() == 1 ? Optional.of(scopes.get(0)) : Optional.empty();
    }

    private static <K, V> List<V> take(Map<K, List<V>> groups, K key) {
        return Objects.requireNonNullElse(groups.remove(key), List.of());
    }

    private Instant began() {
        return Stream.of(
                        Stream.ofNullable(record).map(StoredRecord::createdAt),
                        attempts.stream().map(Attempt::occurredAt),
                        auditEntries.stream().map(AuditEntry::occurredAt))
                .flatMap(times -> times)
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }
}
