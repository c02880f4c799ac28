package com.example.payments;

import dev.semel.http.Problem;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.client.Client;
import jakarta.ws.rs.client.ClientBuilder;
import jakarta.ws.rs.client.Entity;
import jakarta.ws.rs.core.Response;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Another company's service, which charges a card once for each {@code Idempotency-Key}. */
@ApplicationScoped
public class CardGateway {
    @Inject
    @ConfigProperty(name = "payments.gateway.url")
    String url;

    private Client client;

    public record Charge(String card, long cents) {}

    @PostConstruct
    void open() {
        client = ClientBuilder.newBuilder()
                .connectTimeout(5, TimeUnit.SECONDS)
                .readTimeout(20, TimeUnit.SECONDS)
                .build();
    }

    @PreDestroy
    void close() {
        client.close();
    }

    void charge(UUID reference, String card, long cents) {
        try (Response answer = client.target(url)
                .request()
                .header("Idempotency-Key", reference)
                .post(Entity.json(new Charge(card, cents)))) {
            if (answer.getStatusInfo().getFamily() != Response.Status.Family.SUCCESSFUL) {
                String detail = "The card gateway answered " + answer.getStatus();
                throw new WebApplicationException(
                        Problem.of(502, "charge-failed", detail).response().build());
            }
        }
    }
}
