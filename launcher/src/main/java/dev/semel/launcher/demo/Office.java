package dev.semel.launcher.demo;

import dev.semel.SemelException;
import java.net.URI;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BinaryOperator;

/** Buyers and an approver who place sample orders through the HTTP API, over a network that makes them retry. */
public final class Office implements AutoCloseable {

    /** The first order's key, which is retried twice and then reused for another order. */
    public static final String RETRIED_KEY = key(0);

    private static final int SECONDS_BETWEEN_ORDERS = 2;

    /** How far an order gets. Orders take these in turn. */
    private enum Fate {
        APPROVED,
        SUBMITTED,
        REJECTED,
        DRAFT,
        APPROVED_THEN_CANCELLED_TOO_LATE,
        CANCELLED
    }

    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    private final Random random = new Random(1);
    private int orders;

    /**
     * Returns once there are orders in every state, and keeps placing more until it is closed.
     *
     * @param tokens signs a token for a user and a role
     */
    public void open(URI service, BinaryOperator<String> tokens) {
        Clerk approver = new Clerk(service, () -> tokens.apply("grace", "approver"));
        List<Clerk> buyers = List.of("ada", "linus", "mei", "omar", "sofia").stream()
                .map(name -> new Clerk(service, () -> tokens.apply(name, "buyer")))
                .toList();
        while (orders < Fate.values().length) {
            placeOrder(buyers, approver);
        }
        clock.scheduleWithFixedDelay(
                () -> tryToPlaceOrder(buyers, approver), 1, SECONDS_BETWEEN_ORDERS, TimeUnit.SECONDS);
    }

    @Override
    public void close() {
        clock.shutdownNow();
    }

    private void tryToPlaceOrder(List<Clerk> buyers, Clerk approver) {
        try {
            placeOrder(buyers, approver);
        } catch (SemelException e) {
            // The service is stopping, or reports its own trouble. Either way the next turn may succeed.
        }
    }

    private void placeOrder(List<Clerk> buyers, Clerk approver) {
        int number = orders++;
        Clerk buyer = buyers.get(number % buyers.size());
        String key = key(number);
        String draft = Catalogue.draft(number, random);
        String order = buyer.create(key, draft);
        if (number % 9 == 0) {
            buyer.create(key, draft);
            buyer.create(key, draft);
            buyer.post("/api/orders", key, Catalogue.draft(number + 1, random));
        }
        Fate fate = Fate.values()[number % Fate.values().length];
        if (fate != Fate.DRAFT) {
            buyer.act(order, "submit", onceOrMore());
        }
        switch (fate) {
            case DRAFT, SUBMITTED -> {}
            case APPROVED -> approver.act(order, "approve", onceOrMore());
            case REJECTED -> approver.act(order, "reject", onceOrMore());
            case CANCELLED -> buyer.act(order, "cancel", onceOrMore());
            case APPROVED_THEN_CANCELLED_TOO_LATE -> {
                approver.act(order, "approve", 1);
                buyer.act(order, "cancel", 1);
            }
        }
    }

    private static String key(int number) {
        return "po-" + (1001 + number);
    }

    private int onceOrMore() {
        return random.nextInt(3) == 0 ? random.nextInt(2, 4) : 1;
    }
}
