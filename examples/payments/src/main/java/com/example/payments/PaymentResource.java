package com.example.payments;

import dev.semel.http.Problem;
import dev.semel.idempotency.container.Idempotent;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.SecurityContext;
import java.util.UUID;

/** A payment changes only the database, so it joins one transaction and takes effect exactly once. */
@Path("/payments")
@RequestScoped
@RolesAllowed("customer")
@Consumes(MediaType.APPLICATION_JSON)
@Produces(MediaType.APPLICATION_JSON)
public class PaymentResource {
    @PersistenceContext
    EntityManager entities;

    @Inject
    Wallets wallets;

    public record Transfer(
            @NotBlank @Size(max = 200) String payee,
            @Positive long cents) {}

    public record Receipt(UUID id, String payee, long cents) {}

    @POST
    @Idempotent(scope = "payment.make")
    public Response pay(@Context SecurityContext security, @NotNull @Valid Transfer transfer) {
        String payer = security.getUserPrincipal().getName();
        if (!wallets.lock(payer).tryDebit(transfer.cents())) {
            return Problem.of(402, "insufficient-funds", "The wallet holds less than the payment")
                    .response()
                    .build();
        }
        Payment payment = new Payment(payer, transfer.payee(), transfer.cents());
        entities.persist(payment);
        return Response.status(Response.Status.CREATED)
                .entity(new Receipt(payment.id(), transfer.payee(), transfer.cents()))
                .build();
    }
}
