package dev.semel.launcher;

import java.time.Duration;
import java.util.UUID;

/** The lines that tell a person what to do with a service that has just started. */
final class Greeting {
    private static final String READY = """
            Semel is ready at %s. Ctrl-C stops it.
            Log: %s
            """;

    private static final String WITH_REAL_ISSUER = """
            Console: %1$s/
            Check it:
              curl %1$s/health/ready
            """;

    private static final String WITH_TOKEN = """

            Console, signed in as dev of tenant acme:
              %1$s/#token=%2$s

            Create an order. Paste it twice: the second answer is a replay.
              curl -i %1$s/api/orders -H 'Idempotency-Key: %3$s' -H 'Content-Type: application/json' \
            -d '{"supplier":"Northwind","currency":"EUR","lines":[{"sku":"BOLT-M8","quantity":200,"unitPrice":"0.12"}]}' \
            -H 'Authorization: Bearer %2$s'
            """;

    private Greeting() {}

    static String of(Service.Running service) {
        return READY.formatted(service.address(), service.log())
                + service.issuer()
                        .map(issuer -> issuer.token("dev", "acme", DevelopmentIssuer.ALL_ROLES, Duration.ofDays(1)))
                        .map(token -> WITH_TOKEN.formatted(service.address(), token, UUID.randomUUID()))
                        .orElseGet(() -> WITH_REAL_ISSUER.formatted(service.address()));
    }
}
