package dev.semel.orders.web;

import dev.semel.http.Problem;
import dev.semel.orders.runtime.OrderDatabase;
import jakarta.annotation.Priority;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.ext.Provider;
import java.time.Duration;

/** Turns requests away while the database is known to be down, before they can fail at length and in the log. */
@Provider
@Priority(Priorities.AUTHORIZATION + 1)
public class OutageFilter implements ContainerRequestFilter {
    static final Problem UNAVAILABLE = Problem.of(
                    503,
                    "database-unavailable",
                    "The database is down or too busy; retry, with the same key if this was a command")
            .withRetryAfter(Duration.ofSeconds(1));

    @Override
    public void filter(ContainerRequestContext request) {
        if (!OrderDatabase.isUp()) {
            request.abortWith(UNAVAILABLE.response().build());
        }
    }
}
