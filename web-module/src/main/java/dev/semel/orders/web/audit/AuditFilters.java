package dev.semel.orders.web.audit;

import static dev.semel.orders.web.Parameters.text;

import dev.semel.audit.AuditQuery;
import dev.semel.orders.usecase.InvalidInputException;
import dev.semel.orders.web.Parameters;
import jakarta.ws.rs.QueryParam;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/** The query parameters that search and export share. */
public class AuditFilters {
    @QueryParam("entityId")
    @Nullable
    String entityId;

    @QueryParam("idempotencyKey")
    @Nullable
    String idempotencyKey;

    @QueryParam("requestId")
    @Nullable
    String requestId;

    @QueryParam("actor")
    @Nullable
    String actor;

    @QueryParam("eventType")
    @Nullable
    String eventType;

    @QueryParam("from")
    @Nullable
    String from;

    @QueryParam("to")
    @Nullable
    String to;

    @QueryParam("order")
    @Nullable
    String order;

    private enum Order {
        OLDEST,
        NEWEST
    }

    /** Ids are stored as Java spells a UUID, and people paste them in either case. */
    static @Nullable String entityId(@Nullable String value) {
        String id = text("entityId", value);
        return id == null ? null : Parameters.uuid(id).map(Object::toString).orElse(id);
    }

    AuditQuery toQuery(String tenant) {
        Instant start = time("from", from);
        Instant end = time("to", to);
        if (start != null && end != null && end.isBefore(start)) {
            throw new InvalidInputException("to", "must not be before from");
        }
        AuditQuery query = AuditQuery.of(tenant)
                .entityId(entityId(entityId))
                .idempotencyKey(text("idempotencyKey", idempotencyKey))
                .requestId(text("requestId", requestId))
                .actor(text("actor", actor))
                .eventType(text("eventType", eventType))
                .from(start)
                .to(end);
        return Parameters.choice("order", order, Order.class).orElse(Order.OLDEST) == Order.NEWEST
                ? query.newestFirst()
                : query;
    }

    private static @Nullable Instant time(String name, @Nullable String value) {
        String text = text(name, value);
        if (text == null) {
            return null;
        }
        try {
            if (text.length() == "2026-01-31".length()) {
                return LocalDate.parse(text).atStartOfDay().toInstant(ZoneOffset.UTC);
            }
            // An offset's plus that was not escaped in the URL arrives as a space.
            return OffsetDateTime.parse(text.replace(' ', '+')).toInstant();
        } catch (DateTimeParseException e) {
            throw new InvalidInputException(
                    name,
                    "must be a time with its offset, such as 2026-01-31T09:30:00Z, or a date, which means 00:00Z");
        }
    }
}
