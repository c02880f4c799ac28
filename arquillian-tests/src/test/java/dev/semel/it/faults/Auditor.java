package dev.semel.it.faults;

import dev.semel.it.harness.Answer;
import dev.semel.it.harness.Node;
import dev.semel.it.harness.Token;
import jakarta.json.JsonObject;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Follows one tenant's feed on both nodes by turns, and in the end has its chain verified. For one thread at a time. */
final class Auditor {
    private static final int PAGE = 500;

    final List<String> feed = new ArrayList<>();

    private final List<Node> nodes;
    private final String tenant;
    private final String jwt;
    private String cursor = "";
    private int turn;

    Auditor(Token token, List<Node> nodes) {
        this.nodes = nodes;
        tenant = token.tenant();
        jwt = token.jwt();
    }

    /** Reads a page, and says whether it has caught up. */
    boolean read() {
        Answer page;
        try {
            page = nodes.get(turn++ % nodes.size())
                    .http()
                    .bearer(jwt)
                    .timeout(Duration.ofSeconds(5))
                    .get("/api/events?limit=" + PAGE + "&cursor=" + cursor);
        } catch (UncheckedIOException e) {
            return false;
        }
        if (page.status() == 503) {
            return false;
        }
        JsonObject body = page.expect(200).json();
        List<JsonObject> events = body.getJsonArray("items").getValuesAs(JsonObject.class);
        events.forEach(event -> feed.add(event.getString("id")));
        cursor = body.getString("next");
        return events.size() < PAGE;
    }

    Evidence.Chain verify() {
        JsonObject chain = nodes.get(0)
                .http()
                .bearer(jwt)
                .get("/api/audit/verify")
                .expect(200)
                .json();
        return new Evidence.Chain(tenant, chain.getBoolean("valid"), chain.getInt("sealedEntries"));
    }
}
