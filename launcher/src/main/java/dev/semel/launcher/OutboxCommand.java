package dev.semel.launcher;

import dev.semel.Page;
import dev.semel.SemelException;
import dev.semel.outbox.Delivery;
import dev.semel.outbox.DeliveryStatus;
import dev.semel.outbox.DestinationState;
import dev.semel.outbox.Outbox;
import dev.semel.outbox.OutboxEvent;
import dev.semel.outbox.OutboxMessage;
import dev.semel.outbox.OutboxQuery;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "outbox", description = "Shows and steers the delivery of events, for all tenants.")
final class OutboxCommand implements Callable<Integer> {
    private static final String ACTOR = "semel:cli:" + System.getProperty("user.name");

    @Mixin
    DataDirectoryOption data;

    @Spec
    CommandSpec spec;

    /** The options that choose messages. */
    static final class Filter {
        @Option(names = "--tenant", paramLabel = "NAME", description = "Only this tenant's messages.")
        @Nullable
        String tenant;

        @Option(names = "--aggregate", paramLabel = "ID", description = "Only this order's messages.")
        @Nullable
        String aggregate;

        @Option(names = "--type", paramLabel = "TYPE", description = "Only events of this type.")
        @Nullable
        String type;

        @Option(names = "--destination", paramLabel = "NAME", description = "Only deliveries to this destination.")
        @Nullable
        String destination;

        OutboxQuery query() {
            return new OutboxQuery(tenant, aggregate, null, type, destination, null);
        }
    }

    @Override
    public Integer call() throws IOException {
        status(data);
        return 0;
    }

    @Command(description = "Shows each destination's backlog and dead messages. This is the default.")
    void status(@Mixin DataDirectoryOption own) throws IOException {
        with(own, outbox -> {
            Table table = new Table("DESTINATION", "STATE", "BACKLOG", "OLDEST", "DEAD");
            List<DestinationState> states = outbox.destinations();
            for (DestinationState state : states) {
                String mode = state.paused() ? "paused" : state.configured() ? "active" : "not served";
                Duration oldest = Duration.ofSeconds(state.oldestAge().toSeconds());
                table.add(state.name(), mode, state.backlog(), state.backlog() == 0 ? null : oldest, state.dead());
            }
            System.out.print(states.isEmpty() ? "No destination is configured, so events are kept.\n" : table);
        });
    }

    @Command(description = "Lists messages and their deliveries, newest first.")
    void list(
            @Mixin DataDirectoryOption own,
            @Mixin Filter filter,
            @Option(names = "--status", paramLabel = "STATUS", description = "One of ${COMPLETION-CANDIDATES}.")
                    @Nullable
                    DeliveryStatus status,
            @Option(names = "--limit", paramLabel = "N", defaultValue = "50", description = "Default: 50") int limit)
            throws IOException {
        with(own, outbox -> {
            Table table = new Table(
                    "ID", "TENANT", "AGGREGATE", "TYPE", "DESTINATION", "STATUS", "ATTEMPTS", "NEXT", "LAST ERROR");
            find(outbox, filter.query().withStatus(status), limit).forEach(message -> addRows(table, message));
            System.out.print(table);
        });
    }

    @Command(description = "Retries one dead message, or with --all every one that the filters match.")
    void redrive(
            @Mixin DataDirectoryOption own,
            @Mixin Filter filter,
            @Option(names = "--all", description = "Instead of an id.") boolean all,
            @Parameters(arity = "0..1", paramLabel = "ID") @Nullable UUID id)
            throws IOException {
        if (all == (id != null)) {
            throw new SemelException("Give either a message's id or --all.");
        }
        with(own, outbox -> {
            long count =
                    id == null ? outbox.redriveAll(filter.query(), ACTOR) : outbox.redrive(id, filter.query(), ACTOR);
            System.out.println("Deliveries redriven: " + count);
        });
    }

    @Command(description = "Gives up on a dead message, which releases those behind it.")
    void discard(
            @Mixin DataDirectoryOption own,
            @Option(names = "--destination", paramLabel = "NAME", description = "Only at this destination.") @Nullable
                    String destination,
            @Parameters(paramLabel = "ID") UUID id)
            throws IOException {
        OutboxQuery scope = OutboxQuery.ALL_TENANTS.withDestination(destination);
        with(own, outbox -> System.out.println("Deliveries discarded: " + outbox.discard(id, scope, ACTOR)));
    }

    @Command(description = "Stops delivery to a destination on all nodes. Its messages wait.")
    void pause(@Mixin DataDirectoryOption own, @Parameters(paramLabel = "DESTINATION") String name) throws IOException {
        with(own, outbox -> outbox.pause(name));
        System.out.println("Paused " + name);
    }

    @Command(description = "Ends a pause.")
    void resume(@Mixin DataDirectoryOption own, @Parameters(paramLabel = "DESTINATION") String name)
            throws IOException {
        with(own, outbox -> outbox.resume(name));
        System.out.println("Resumed " + name);
    }

    @Command(description = "Drops a destination that is no longer configured, with its backlog.")
    void forget(@Mixin DataDirectoryOption own, @Parameters(paramLabel = "DESTINATION") String name)
            throws IOException {
        with(own, outbox -> outbox.forget(name));
        System.out.println("Forgot " + name);
    }

    /** {@code --data-dir} may stand before or after the subcommand. */
    private void with(DataDirectoryOption own, Consumer<Outbox> work) throws IOException {
        boolean before = spec.commandLine().getParseResult().hasMatchedOption("--data-dir");
        try (Database database = Database.open((before ? data : own).open())) {
            work.accept(new Outbox(database.dataSource()));
        }
    }

    private static List<OutboxMessage> find(Outbox outbox, OutboxQuery query, int limit) {
        List<OutboxMessage> found = new ArrayList<>();
        String cursor = null;
        do {
            Page<OutboxMessage> page = outbox.messages(query, Math.min(limit - found.size(), Outbox.MAX_PAGE), cursor);
            found.addAll(page.items());
            cursor = page.next();
        } while (cursor != null && found.size() < limit);
        return found;
    }

    private static void addRows(Table table, OutboxMessage message) {
        OutboxEvent event = message.event();
        List<Delivery> deliveries = message.deliveries().isEmpty()
                ? List.of(new Delivery("-", message.status(), 0, null, null))
                : message.deliveries();
        for (Delivery delivery : deliveries) {
            table.add(
                    event.id(),
                    event.tenant(),
                    event.aggregateId(),
                    event.type(),
                    delivery.destination(),
                    delivery.status(),
                    delivery.attempts(),
                    delivery.nextAttemptAt(),
                    delivery.lastError());
        }
    }
}
