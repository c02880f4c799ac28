package dev.semel.orders.web.auth;

import dev.semel.Caller;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.SecurityContext;
import java.util.List;
import java.util.stream.Stream;

/** Who the service takes the caller for. A client cannot tell from its token, since the claims' paths are settings. */
@Path("me")
@ApplicationScoped
@Produces(MediaType.APPLICATION_JSON)
public class MeResource {

    /** The caller, with those of the token's roles that mean something here. */
    public record Me(String name, String tenant, List<String> roles) {}

    @GET
    public Me me(@Context SecurityContext security) {
        Caller caller = Identity.callerOf(security);
        List<String> roles = Stream.of(Role.values())
                .filter(role -> Identity.has(security, role))
                .map(Role::claim)
                .toList();
        return new Me(caller.name(), caller.tenant(), roles);
    }
}
