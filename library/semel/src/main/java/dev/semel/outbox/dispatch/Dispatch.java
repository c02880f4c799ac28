package dev.semel.outbox.dispatch;

import dev.semel.SemelException;
import dev.semel.internal.Database;
import dev.semel.internal.Loop;
import dev.semel.internal.Settings;
import dev.semel.outbox.EventHandler;
import dev.semel.outbox.Subscription;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Function;
import javax.sql.DataSource;

/**
 * One node's share of the outbox's background work: a thread for each destination, one that gives messages their
 * positions and one for retention. A container runs it by itself; plain Java calls {@link #start}.
 */
public final class Dispatch implements AutoCloseable {
    private static final Duration SEQUENCE_INTERVAL = Duration.ofSeconds(1);
    private static final Duration UPKEEP_INTERVAL = Duration.ofSeconds(30);

    private record Destination(Route route, Courier courier, Dispatcher dispatcher) {}

    private final Database database;
    private final RetryPolicy retries;
    private final Retention retention;
    private final Duration pollInterval;
    private final Duration lease;
    private final Function<String, DeliveryObserver> observers;
    private final List<Destination> destinations = new ArrayList<>();
    private final Map<String, Loop> dispatchers = new ConcurrentHashMap<>();
    private final List<Loop> chores = new ArrayList<>();

    /**
     * Reads the settings and opens the destinations that they name.
     *
     * @param names the names of the settings that have values
     * @param values gives a setting's value
     * @param observers gives the observer for a destination's name
     */
    public Dispatch(
            DataSource source,
            Iterable<String> names,
            Function<String, Optional<String>> values,
            Function<String, DeliveryObserver> observers) {
        Settings settings = new Settings(values);
        this.database = new Database(source);
        this.retries = RetryPolicy.of(settings);
        this.retention = Retention.of(database, settings);
        this.pollInterval = within(settings, "semel.outbox.poll-interval", Duration.ofMillis(200), 10);
        this.lease = within(settings, "semel.outbox.lease", Duration.ofSeconds(10), 1000);
        this.observers = observers;
        for (var configured : ConfiguredDestinations.open(names, settings)) {
            String name = configured.name();
            add(
                    name,
                    configured.subscription(),
                    route -> new RemoteCourier(route, configured.transport(), () -> wake(name)));
        }
    }

    /** Takes its settings from a map, and is not observed. */
    public Dispatch(DataSource source, Map<String, String> settings) {
        this(source, settings.keySet(), name -> Optional.ofNullable(settings.get(name)), name -> DeliveryObserver.NONE);
    }

    /** Adds a local destination, before the start. */
    public Dispatch handle(EventHandler handler, HandlerTransactions transactions) {
        add(handler.name(), handler.subscription(), route -> new HandlerCourier(route, handler, transactions));
        return this;
    }

    /** Makes the destinations known to the database, and takes the threads. The caller has no JTA transaction. */
    public Dispatch start(Executor executor) {
        register();
        for (Destination destination : destinations) {
            String name = destination.route().ledger().name();
            dispatchers.put(
                    name, Loop.start(executor, "Delivery to " + name, pollInterval, destination.dispatcher()::pass));
        }
        chores.add(Loop.start(executor, "Outbox sequencing", SEQUENCE_INTERVAL, () -> database.call(Sequencer::pass)));
        chores.add(Loop.start(executor, "Outbox retention", UPKEEP_INTERVAL, () -> {
            register();
            return retention.pass();
        }));
        return this;
    }

    /** Says that this node has just committed events. Never blocks, and any thread may call it. */
    public void wake() {
        dispatchers.values().forEach(Loop::wake);
    }

    /** Lets the running rounds finish. An attempt that outlasts its round is made again later, by any node. */
    @Override
    public void close() {
        dispatchers.values().forEach(Loop::close);
        chores.forEach(Loop::close);
        destinations.forEach(destination -> destination.courier().close());
    }

    void register() {
        for (Destination destination : destinations) {
            database.call(sql -> {
                destination.route().ledger().register(sql);
                return true;
            });
        }
    }

    /** Runs one round for each destination on the caller's thread, in place of {@link #start}. */
    boolean pass() {
        boolean worked = false;
        for (Destination destination : destinations) {
            worked |= destination.dispatcher().pass();
        }
        return worked;
    }

    private void wake(String name) {
        Loop loop = dispatchers.get(name);
        if (loop != null) {
            loop.wake();
        }
    }

    private void add(String name, Subscription subscription, Function<Route, Courier> couriers) {
        if (!name.matches("[a-z0-9][a-z0-9-]{0,62}")) {
            throw Settings.invalid("A destination's name", name, "up to 63 lower-case letters, digits and hyphens");
        }
        if (destinations.stream()
                .anyMatch(other -> other.route().ledger().name().equals(name))) {
            throw new SemelException("Two outbox destinations are named " + name);
        }
        Route route = new Route(
                database, new Ledger(name, subscription, lease), retries, new Tally(name, observers.apply(name)));
        Courier courier = couriers.apply(route);
        destinations.add(new Destination(route, courier, new Dispatcher(route, courier)));
    }

    private static Duration within(Settings settings, String name, Duration fallback, long leastMillis) {
        Duration value = settings.duration(name, fallback);
        Duration least = Duration.ofMillis(leastMillis);
        if (value.compareTo(least) < 0 || value.compareTo(Duration.ofHours(1)) > 0) {
            throw Settings.invalid(name, value.toString(), "between " + least + " and PT1H");
        }
        return value;
    }
}
