package dev.semel.audit;

import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which of one tenant's entries to find. An entry must pass every filter; text matches exactly, and null sets no filter.
 * Immutable.
 */
public final class AuditQuery {
    private static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");

    private final String tenant;
    private final Map<Filter, Object> filters;
    private final boolean newestFirst;

    private AuditQuery(String tenant, Map<Filter, Object> filters, boolean newestFirst) {
        this.tenant = tenant;
        this.filters = filters;
        this.newestFirst = newestFirst;
    }

    /** All of the tenant's entries, oldest first. */
    public static AuditQuery of(String tenant) {
        return new AuditQuery(Objects.requireNonNull(tenant, "tenant"), Map.of(), false);
    }

    public AuditQuery entityId(@Nullable String entityId) {
        return with(Filter.ENTITY_ID, entityId);
    }

    public AuditQuery idempotencyKey(@Nullable String key) {
        return with(Filter.IDEMPOTENCY_KEY, key);
    }

    public AuditQuery requestId(@Nullable String requestId) {
        return with(Filter.REQUEST_ID, requestId);
    }

    public AuditQuery actor(@Nullable String actor) {
        return with(Filter.ACTOR, actor);
    }

    public AuditQuery eventType(@Nullable String eventType) {
        return with(Filter.EVENT_TYPE, eventType);
    }

    /** At or after this time. */
    public AuditQuery from(@Nullable Instant from) {
        return with(Filter.FROM, storable(from));
    }

    /** Before this time. */
    public AuditQuery to(@Nullable Instant to) {
        return with(Filter.TO, storable(to));
    }

    public AuditQuery newestFirst() {
        return new AuditQuery(tenant, filters, true);
    }

    String tenant() {
        return tenant;
    }

    Map<Filter, Object> filters() {
        return filters;
    }

    boolean isNewestFirst() {
        return newestFirst;
    }

    /** PostgreSQL refuses times far beyond these, where no entry lies anyway. */
    private static @Nullable Instant storable(@Nullable Instant time) {
        if (time == null) {
            return null;
        }
        return time.isBefore(EARLIEST) ? EARLIEST : time.isAfter(LATEST) ? LATEST : time;
    }

    private AuditQuery with(Filter filter, @Nullable Object value) {
        if (value == null) {
            return this;
        }
        Map<Filter, Object> more = new EnumMap<>(Filter.class);
        more.putAll(filters);
        more.put(filter, value);
        return new AuditQuery(tenant, Collections.unmodifiableMap(more), newestFirst);
    }
}
