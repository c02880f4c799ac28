package dev.semel.idempotency.container;

import dev.semel.internal.Exchange;
import jakarta.ws.rs.container.ContainerRequestContext;
import org.jspecify.annotations.Nullable;

/** What the filters and the interceptor tell each other about a request to an endpoint that takes a key. */
final class KeyedRequest {
    final @Nullable RequestKey key;
    final ResponseRenderer renderer;
    boolean intercepted;
    boolean anonymousAllowed;
    boolean replayed;

    /** The first response as it was rendered for storing, which the first caller must get too. */
    @Nullable
    StoredResponse rendered;

    KeyedRequest(@Nullable RequestKey key, ResponseRenderer renderer) {
        this.key = key;
        this.renderer = renderer;
    }

    static @Nullable KeyedRequest current() {
        Exchange exchange = Exchange.current();
        return exchange == null ? null : exchange.attachment(KeyedRequest.class);
    }

    static @Nullable KeyedRequest of(ContainerRequestContext request) {
        Exchange exchange = Exchange.of(request);
        return exchange == null ? null : exchange.attachment(KeyedRequest.class);
    }
}
