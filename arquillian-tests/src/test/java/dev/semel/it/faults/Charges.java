package dev.semel.it.faults;

import dev.semel.SemelException;
import dev.semel.events.DomainEvent;
import dev.semel.events.Events;
import dev.semel.idempotency.Mode;
import dev.semel.idempotency.container.Idempotent;
import dev.semel.idempotency.container.RequestKey;
import jakarta.annotation.sql.DataSourceDefinition;
import jakarta.ejb.Stateless;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The autonomous command that the service lacks. Its row has no unique key, so only Semel keeps it from doubling. */
@Stateless
@DataSourceDefinition(
        name = Charges.LEASES,
        className = "dev.semel.orders.runtime.WatchedSource",
        transactional = false,
        minPoolSize = 1,
        maxPoolSize = 4,
        properties = {
            "fish.payara.is-connection-validation-required=true",
            "fish.payara.connection-validation-method=meta-data"
        })
public class Charges {
    static final String LEASES = "java:app/jdbc/leases";
    static final String TABLE = "create table charge (id text not null, key text not null)";

    @PersistenceContext
    EntityManager entities;

    @Inject
    Events events;

    public record Charged(String id) implements DomainEvent {
        @Override
        public String type() {
            return "dev.semel.charge.made";
        }
    }

    public static final class Declined extends SemelException {
        private static final long serialVersionUID = 1L;

        Declined() {
            super("Declined");
        }
    }

    /** A declined charge fails last, so that there is something to roll back. */
    @Idempotent(scope = "charge", mode = Mode.AUTONOMOUS)
    public String charge(RequestKey key, boolean declined) {
        // The call to a card gateway, during which a fault finds the lease committed and the transaction not.
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(15));
        String id = UUID.randomUUID().toString();
        entities.createNativeQuery("insert into charge values (?1, ?2)")
                .setParameter(1, id)
                .setParameter(2, key.key())
                .executeUpdate();
        events.publish("Charge", id, new Charged(id));
        if (declined) {
            throw new Declined();
        }
        return id;
    }

    @Path("charges/{card}")
    @ApplicationScoped
    public static class Resource {
        @Inject
        Charges charges;

        @POST
        public Response charge(@HeaderParam(RequestKey.HEADER) RequestKey key, @PathParam("card") String card) {
            try {
                String id = charges.charge(key, card.equals("empty"));
                return Response.ok("{\"id\":\"" + id + "\"}", MediaType.APPLICATION_JSON)
                        .build();
            } catch (Declined e) {
                return Response.status(Response.Status.PAYMENT_REQUIRED).build();
            }
        }
    }
}
