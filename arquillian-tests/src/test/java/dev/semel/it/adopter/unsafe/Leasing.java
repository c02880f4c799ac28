package dev.semel.it.adopter.unsafe;

import dev.semel.idempotency.Mode;
import dev.semel.idempotency.container.IdempotencyKey;
import dev.semel.idempotency.container.Idempotent;
import jakarta.enterprise.context.ApplicationScoped;

@ApplicationScoped
public class Leasing {
    @Idempotent(scope = "charge", mode = Mode.AUTONOMOUS)
    public void charge(@IdempotencyKey String key) {}
}
