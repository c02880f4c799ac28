package dev.semel.internal;

import dev.semel.SemelException;
import dev.semel.idempotency.IdempotencyContext;
import dev.semel.idempotency.Lease;
import dev.semel.idempotency.LeaseLostException;
import dev.semel.idempotency.Mode;
import dev.semel.idempotency.Payload;
import dev.semel.idempotency.Transactions;
import dev.semel.idempotency.Transactions.Ending;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * All that the library writes in one transaction: results, audit rows and outbox rows. It holds them back until just
 * before the commit, then sends them in one round trip on the transaction's own connection. They cannot go through JPA,
 * which drops what is persisted during its own flush. Being last, the write also exposes any SQL error that the
 * application swallowed, after which PostgreSQL would turn the commit into a silent rollback.
 */
public final class Journal implements Transactions.Transaction {
    /** Bounds the variety of statement texts that a connection has to keep prepared. */
    private static final int STATEMENTS_PER_TRIP = 32;

    private final Container container;
    private final CommitHooks hooks;
    private final Map<RaisedEvent, Command> events = new LinkedHashMap<>();
    private final Queue<RaisedEvent> unannounced = new ArrayDeque<>();
    private final List<Completion> completions = new ArrayList<>();
    private final List<Statement> rows = new ArrayList<>();
    private int completionsWritten;
    private boolean hasRows;
    private boolean writeFailed;
    private int outermostCommands;
    private @Nullable Command lastCommand;

    private static final class Completion {
        final IdempotencyContext context;
        final Statement statement;
        final Consumer<Ending> then;
        boolean fenced;

        Completion(IdempotencyContext context, Statement statement, Consumer<Ending> then) {
            this.context = context;
            this.statement = statement;
            this.then = then;
        }
    }

    Journal(Container container) {
        this.container = container;
        hooks = new CommitHooks(container.transactions(), this);
    }

    /**
     * What a change made now is attributed to. JPA may flush after the action has returned; the change then belongs to
     * the transaction's command, if there was just one.
     */
    public Command command() {
        Optional<Lease> lease = Lease.current();
        if (lease.isPresent()) {
            return commandOf(lease.get().context(), lease.get().id());
        }
        return lastCommand != null && outermostCommands == 1
                ? lastCommand
                : new Command(container.origin(), null, null);
    }

    private Command commandOf(IdempotencyContext context, String leaseId) {
        return new Command(container.origin(), UUID.fromString(leaseId), context.key());
    }

    /** Takes note of an event, which must be {@link #publish}ed before this transaction can commit. */
    public void expect(RaisedEvent event) {
        if (!events.containsKey(event)) {
            events.put(event, command());
            unannounced.add(event);
            hooks.beforeFlush();
        }
    }

    /** Gives the event its audit row and its outbox row. */
    public void publish(RaisedEvent event, Change change) {
        expect(event);
        Command command = Objects.requireNonNull(events.get(event));
        add(event.auditRow(command, change));
        rows.add(event.write(command, change));
    }

    public void add(AuditRow row) {
        rows.add(row.insert());
        hasRows = true;
        hooks.afterFlush();
    }

    /** Tells CDI observers of the events so far. Never during a flush, which would drop what they persist. */
    public void announce() {
        for (RaisedEvent next = unannounced.poll(); next != null; next = unannounced.poll()) {
            container.announce(next.event());
        }
    }

    void announceDuringCommit() {
        if (!unannounced.isEmpty()) {
            container.transactions().duringCommit(this::announce);
        }
    }

    @Override
    public void setRollbackOnly() {
        container.transactions().setRollbackOnly();
    }

    @Override
    public void completeAtCommit(IdempotencyContext context, String leaseId, Payload payload, Consumer<Ending> then) {
        Completion completion = new Completion(context, RecordTable.completion(context, leaseId, payload), then);
        if (Lease.current().isEmpty()) {
            outermostCommands++;
            lastCommand = commandOf(context, leaseId);
        }
        if (container.transactions().isActive()) {
            if (context.mode() == Mode.AUTONOMOUS) {
                // Enlists the connection now, as a joined claim has: see carryErrors.
                container.database().joining(sql -> sql);
            }
            hooks.carryErrors();
        }
        hooks.afterFlush();
        completions.add(completion);
    }

    /** Called after JPA's flush, and again if anything is added later. */
    void write() {
        for (RaisedEvent late : unannounced) {
            if (BeanCatalog.get().isObservedInTransaction(late.event())) {
                throw new SemelException("The event " + late.event().type()
                        + " came to light in the commit's flush, when what its observers persist would be lost:"
                        + " persist or flush its aggregate before the commit");
            }
        }
        announceDuringCommit();
        for (RaisedEvent event : events.keySet()) {
            if (event.isPending()) {
                throw new SemelException("The event " + event.event().type()
                        + " was raised in this transaction, but its aggregate was not saved: persist or merge it");
            }
        }
        List<Completion> due = completions.subList(completionsWritten, completions.size());
        List<Statement> statements = new ArrayList<>();
        due.forEach(completion -> statements.add(completion.statement));
        statements.addAll(rows);
        int[] counts = send(statements);
        for (int i = 0; i < due.size(); i++) {
            if (counts[i] == 0) {
                due.get(i).fenced = true;
                throw new LeaseLostException(due.get(i).context);
            }
        }
        completionsWritten = completions.size();
        rows.clear();
    }

    private int[] send(List<Statement> statements) {
        int[] counts = new int[statements.size()];
        writeFailed = true;
        container.database().joining(sql -> {
            for (int from = 0; from < counts.length; from += STATEMENTS_PER_TRIP) {
                int[] trip =
                        sql.pipeline(statements.subList(from, Math.min(counts.length, from + STATEMENTS_PER_TRIP)));
                System.arraycopy(trip, 0, counts, from, trip.length);
            }
            return counts;
        });
        writeFailed = false;
        return counts;
    }

    /** Delivers every terminal callback, and gives back the first {@link Error} that a listener threw. */
    @Nullable
    Error end(Ending ending) {
        events.keySet().forEach(event -> event.settle(ending == Ending.COMMITTED));
        if (hasRows && ending == Ending.COMMITTED) {
            container.journalCommitted();
        }
        if (completions.stream().anyMatch(completion -> completion.fenced || ending == Ending.UNKNOWN)) {
            Exchange.markOutcomeUnknown();
        }
        Error first = null;
        for (Completion completion : completions) {
            try {
                completion.then.accept(completion.fenced ? Ending.FENCED : writeFailed ? Ending.NOT_WRITTEN : ending);
            } catch (Error e) {
                first = first == null ? e : first;
            }
        }
        return first;
    }
}
