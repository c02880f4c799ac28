package dev.semel.benchmarks.http.probe;

import dev.semel.idempotency.Mode;
import dev.semel.idempotency.container.Idempotent;
import jakarta.annotation.sql.DataSourceDefinition;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.UUID;

/** One command that does nothing, in each mode. */
@Path("modes")
@ApplicationScoped
@DataSourceDefinition(
        name = ModesResource.LEASES,
        className = "org.postgresql.ds.PGSimpleDataSource",
        url = "${MPCONFIG=semel.db.url}",
        user = "${MPCONFIG=semel.db.user}",
        password = "${MPCONFIG=semel.db.password}",
        transactional = false,
        maxPoolSize = 16)
public class ModesResource {
    public static final String LEASES = "java:app/jdbc/leases";

    @POST
    @Path("joined")
    @Idempotent(scope = "benchmark.joined")
    public Response joined() {
        return created();
    }

    @POST
    @Path("autonomous")
    @Idempotent(scope = "benchmark.autonomous", mode = Mode.AUTONOMOUS)
    public Response autonomous() {
        return created();
    }

    private static Response created() {
        return Response.status(Response.Status.CREATED)
                .type(MediaType.APPLICATION_JSON_TYPE)
                .entity("{\"id\":\"" + UUID.randomUUID() + "\"}")
                .build();
    }
}
