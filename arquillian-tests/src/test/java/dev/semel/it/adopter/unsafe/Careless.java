package dev.semel.it.adopter.unsafe;

import dev.semel.idempotency.container.IdempotencyKey;
import dev.semel.idempotency.container.Idempotent;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

@ApplicationScoped
public class Careless {
    @Idempotent(scope = "keyless")
    public void keyless(String text) {}

    @Idempotent(scope = "later")
    public Future<String> later(@IdempotencyKey String key) {
        return new CompletableFuture<>();
    }
}
