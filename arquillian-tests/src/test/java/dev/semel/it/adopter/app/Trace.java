package dev.semel.it.adopter.app;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** What has happened under each key, and a gate for each key at which a thread can be held. */
@Path("/trace/{key}")
@ApplicationScoped
public class Trace {
    private static final Map<String, List<Step>> STEPS = new ConcurrentHashMap<>();
    private static final Map<String, CountDownLatch> GATES = new ConcurrentHashMap<>();

    public record Step(String what, String lease, String thread) {}

    static void add(String key, String what, String lease) {
        STEPS.computeIfAbsent(key, absent -> new CopyOnWriteArrayList<>())
                .add(new Step(what, lease, Thread.currentThread().getName()));
    }

    static void waitAtGate(String key) {
        try {
            if (!gate(key).await(2, TimeUnit.MINUTES)) {
                throw new IllegalStateException("Nobody opened the gate");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static CountDownLatch gate(String key) {
        return GATES.computeIfAbsent(key, absent -> new CountDownLatch(1));
    }

    @GET
    @Produces(MediaType.APPLICATION_JSON)
    public Map<String, List<Step>> steps(@PathParam("key") String key) {
        return Map.of("items", STEPS.getOrDefault(key, List.of()));
    }

    @POST
    public void open(@PathParam("key") String key) {
        gate(key).countDown();
    }
}
