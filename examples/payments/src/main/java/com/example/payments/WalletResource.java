package com.example.payments;

import dev.semel.idempotency.Lease;
import dev.semel.idempotency.Mode;
import dev.semel.idempotency.container.Idempotent;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.SecurityContext;
import java.util.UUID;

/** The caller's wallet. */
@Path("/wallet")
@RequestScoped
@RolesAllowed("customer")
@Consumes(MediaType.APPLICATION_JSON)
@Produces(MediaType.APPLICATION_JSON)
public class WalletResource {
    @Inject
    Wallets wallets;

    @Inject
    CardGateway gateway;

    @Context
    SecurityContext security;

    public record TopUp(
            @NotBlank @Size(max = 200) String card,
            @Positive @Max(1_000_000) long cents) {}

    public record Balance(long cents) {}

    @GET
    public Balance balance() {
        return new Balance(wallets.centsOf(owner()));
    }

    /**
     * Charging a card cannot be rolled back, so the command is autonomous. The credit and the stored response still
     * commit together. A retry after a failure charges again under the same reference, which the gateway recognises.
     */
    @POST
    @Path("/top-ups")
    @Transactional
    @Idempotent(scope = "wallet.top-up", mode = Mode.AUTONOMOUS)
    public Balance topUp(@NotNull @Valid TopUp topUp) {
        // Unlike the key as sent, the record's id differs between callers.
        UUID reference = Lease.current().orElseThrow().context().recordKey().id();
        gateway.charge(reference, topUp.card(), topUp.cents());
        Wallet wallet = wallets.lock(owner());
        wallet.credit(topUp.cents());
        return new Balance(wallet.cents());
    }

    private String owner() {
        return security.getUserPrincipal().getName();
    }
}
