package dev.semel.it.adopter.app;

import dev.semel.idempotency.container.Idempotent;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;

/** A resource that is an EJB. */
@Path("/http/stateless")
@Stateless
@Produces(MediaType.APPLICATION_JSON)
public class BeanEndpoints {
    @Inject
    Work work;

    @POST
    @Idempotent(scope = "http.stateless")
    public Response response(Endpoints.Order order) throws IOException {
        return Endpoints.created(work, order);
    }

    @POST
    @Path("/entity")
    @Idempotent(scope = "http.stateless.entity")
    public Endpoints.Receipt entity(Endpoints.Order order) throws IOException {
        return new Endpoints.Receipt(work.run(Script.key()), order.item());
    }
}
