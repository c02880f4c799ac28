package dev.semel.it.adopter.app;

import dev.semel.idempotency.container.IdempotencyKey;
import dev.semel.idempotency.container.Idempotent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Bean methods with every kind of result. */
@ApplicationScoped
public class Results {
    public enum State {
        OPEN,
        PAID
    }

    public record Line(
            UUID id,
            BigDecimal amount,
            Instant at,
            State state,
            @Nullable String note,
            Set<Long> parts) {
        static Line any() {
            return new Line(
                    UUID.randomUUID(),
                    new BigDecimal("10.50"),
                    Instant.now(),
                    State.PAID,
                    null,
                    Set.of(1L, Long.MAX_VALUE));
        }
    }

    public record Box<T>(T content) {}

    /** Has neither getters nor setters. */
    public static class Opaque {
        private String secret;

        @Override
        public String toString() {
            return secret;
        }
    }

    @PersistenceContext
    EntityManager entities;

    @Idempotent(scope = "result.void")
    public void nothing(@IdempotencyKey UUID key) {
        ran(key, "");
    }

    @Idempotent(scope = "result.null")
    public @Nullable Line absent(@IdempotencyKey UUID key) {
        return ran(key, null);
    }

    @Idempotent(scope = "result.zero")
    public long zero(@IdempotencyKey UUID key) {
        return ran(key, 0L);
    }

    @Idempotent(scope = "result.false")
    public boolean no(@IdempotencyKey UUID key) {
        return ran(key, false);
    }

    @Idempotent(scope = "result.text")
    public String emptyText(@IdempotencyKey UUID key) {
        return ran(key, "");
    }

    @Idempotent(scope = "result.list")
    public List<Line> list(@IdempotencyKey UUID key) {
        return ran(key, List.of(Line.any(), Line.any()));
    }

    @Idempotent(scope = "result.map")
    public Map<String, Box<Line>> map(@IdempotencyKey UUID key) {
        return ran(key, Map.of("a", new Box<>(Line.any())));
    }

    @Idempotent(scope = "result.optional")
    public Optional<Line> present(@IdempotencyKey UUID key) {
        return ran(key, Optional.of(Line.any()));
    }

    @Idempotent(scope = "result.empty")
    public Optional<Line> empty(@IdempotencyKey UUID key) {
        return ran(key, Optional.empty());
    }

    @Idempotent(scope = "result.subclass")
    Opaque subclass(@IdempotencyKey UUID key) {
        return ran(key, new Larger());
    }

    @Idempotent(scope = "result.opaque")
    public Opaque opaque(@IdempotencyKey UUID key) {
        Opaque opaque = new Opaque();
        opaque.secret = UUID.randomUUID().toString();
        return ran(key, opaque);
    }

    @Idempotent(scope = "result.entity")
    public Effect entity(@IdempotencyKey UUID key) {
        Effect effect = new Effect(key.toString());
        entities.persist(effect);
        return ran(key, effect);
    }

    /** Would lose a field on replay. */
    public static class Larger extends Opaque {
        int more = 1;
    }

    private static <T> T ran(UUID key, T result) {
        Trace.add(key.toString(), "action", "");
        return result;
    }

    /** Calls one method twice, and answers whether the two results are equal, types included. */
    @Path("/results/{kind}")
    @RequestScoped
    public static class Comparison {
        @Inject
        Results results;

        @POST
        public String compare(@PathParam("kind") String kind) {
            UUID key = UUID.fromString(Script.key());
            Object first = call(kind, key);
            Object second = call(kind, key);
            return Objects.equals(first, second) ? "equal" : first + " became " + second;
        }

        private @Nullable Object call(String kind, UUID key) {
            return switch (kind) {
                case "null" -> results.absent(key);
                case "zero" -> results.zero(key);
                case "false" -> results.no(key);
                case "text" -> results.emptyText(key);
                case "list" -> results.list(key);
                case "map" -> results.map(key);
                case "optional" -> results.present(key);
                case "empty" -> results.empty(key);
                case "subclass" -> results.subclass(key);
                case "opaque" -> results.opaque(key).toString();
                case "entity" -> results.entity(key).id;
                case "void" -> {
                    results.nothing(key);
                    yield null;
                }
                default -> throw new NotFoundException();
            };
        }
    }
}
