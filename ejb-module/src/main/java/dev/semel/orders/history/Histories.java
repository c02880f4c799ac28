package dev.semel.orders.history;

import dev.semel.Cursor;
import dev.semel.Page;
import dev.semel.audit.AuditEntry;
import dev.semel.audit.AuditQuery;
import dev.semel.audit.AuditTrail;
import dev.semel.audit.attempts.Attempt;
import dev.semel.audit.attempts.Attempts;
import dev.semel.idempotency.postgres.StoredRecords;
import dev.semel.outbox.Outbox;
import dev.semel.outbox.OutboxMessage;
import dev.semel.outbox.OutboxQuery;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Answers "what happened?". A clue leads to callers and their keys, and each of those to its commands. */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class Histories {
    private static final String LIST = "commands";
    private static final int MOST = AuditTrail.MAX_PAGE;

    @Inject
    AuditTrail trail;

    @Inject
    Attempts attempts;

    @Inject
    StoredRecords records;

    @Inject
    Outbox outbox;

    private sealed interface Lead {}

    private record Keyed(String caller, String key) implements Lead {}

    private record Keyless(AuditEntry entry) implements Lead {}

    private record Placed(int lead, int index, History history) {}

    /**
     * The commands that fit the clue, among the first 2,000 audit entries that do.
     *
     * @param caller only this caller's commands, or null for all of the tenant's
     */
    public Page<History> find(String tenant, @Nullable String caller, Clue clue, int limit, @Nullable String cursor) {
        long[] after = cursor == null ? new long[] {0, -1} : Cursor.decode(LIST, cursor, 2);
        List<Lead> leads = leads(tenant, caller, clue);
        List<Placed> found = new ArrayList<>();
        for (int lead = 0; lead < leads.size() && found.size() <= limit; lead++) {
            List<History> commands = lead < after[0] ? List.of() : follow(tenant, leads.get(lead));
            for (int index = 0; index < commands.size(); index++) {
                if ((lead > after[0] || index > after[1]) && clue.fits(commands.get(index))) {
                    found.add(new Placed(lead, index, commands.get(index)));
                }
            }
        }
        return Page.of(found, limit, last -> Cursor.encode(LIST, last.lead(), last.index()))
                .map(placed -> placed.history().with(messages(tenant, placed.history())));
    }

    private List<Lead> leads(String tenant, @Nullable String caller, Clue clue) {
        Set<Lead> leads = new LinkedHashSet<>();
        for (AuditEntry entry : entries(clue.narrow(AuditQuery.of(tenant).actor(caller)))) {
            String key = entry.idempotencyKey();
            leads.add(key == null ? new Keyless(entry) : new Keyed(entry.actor(), key));
        }
        List<Attempt> tried = List.of();
        if (clue.kind() == Clue.Kind.KEY) {
            records.find(tenant, caller, clue.value(), MOST)
                    .forEach(record -> leads.add(new Keyed(record.caller(), record.key())));
            tried = attempts.byKey(tenant, clue.value(), caller);
        } else if (clue.kind() == Clue.Kind.REQUEST_ID) {
            tried = attempts.byRequestId(tenant, clue.value(), caller);
        }
        tried.forEach(attempt -> leads.add(new Keyed(attempt.caller(), attempt.idempotencyKey())));
        return List.copyOf(leads);
    }

    private List<History> follow(String tenant, Lead lead) {
        if (!(lead instanceof Keyed use)) {
            return List.of(History.withoutKey(((Keyless) lead).entry()));
        }
        return History.under(
                use.caller(),
                use.key(),
                records.find(tenant, use.caller(), use.key(), MOST),
                attempts.byKey(tenant, use.key(), use.caller()),
                entries(AuditQuery.of(tenant).actor(use.caller()).idempotencyKey(use.key())));
    }

    private List<AuditEntry> entries(AuditQuery query) {
        return trail.search(query, MOST, null).items();
    }

    private List<OutboxMessage> messages(String tenant, History history) {
        if (history.commandId() == null) {
            return List.of();
        }
        OutboxQuery raised = OutboxQuery.of(tenant).withCommandId(history.commandId());
        return history.auditEntries().stream()
                .map(AuditEntry::entityId)
                .distinct()
                .flatMap(id -> outbox.messages(raised.withAggregateId(id), Outbox.MAX_PAGE, null).items().stream())
                .sorted(Comparator.comparing(message -> message.event().occurredAt()))
                .toList();
    }
}
