package dev.semel.it.adopter.unsafe;

import dev.semel.idempotency.container.Idempotent;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

@Path("/unscoped")
public class Unscoped {
    @POST
    @Idempotent(scope = "unscoped")
    public void create() {}
}
