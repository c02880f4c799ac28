package dev.semel.orders.web.outbox;

import static dev.semel.orders.web.auth.Identity.callerOf;

import dev.semel.Page;
import dev.semel.orders.usecase.OutboxOperations;
import dev.semel.orders.web.Parameters;
import dev.semel.orders.web.auth.Requires;
import dev.semel.orders.web.auth.Role;
import dev.semel.outbox.OutboxEvent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.SecurityContext;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** The tenant's events as a resumable feed of CloudEvents. */
@Path("events")
@ApplicationScoped
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "outbox")
public class EventResource {
    @Inject
    OutboxOperations outbox;

    @GET
    @Requires({Role.AUDITOR, Role.OPERATOR})
    @Operation(operationId = "readEvents", summary = "The tenant's events as a resumable feed of CloudEvents")
    public byte[] feed(
            @Context SecurityContext security,
            @QueryParam("cursor") @Nullable String cursor,
            @QueryParam("limit") @Nullable String limit) {
        Page<OutboxEvent> page =
                outbox.feed(callerOf(security), Parameters.text("cursor", cursor), Parameters.limit(limit));
        return page.items().stream()
                .map(OutboxEvent::toCloudEvent)
                .collect(Collectors.joining(",", "{\"items\":[", "],\"next\":\"" + page.next() + "\"}"))
                .getBytes(StandardCharsets.UTF_8);
    }
}
