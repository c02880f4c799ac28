package dev.semel.it.adopter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.it.adopter.app.Style;
import dev.semel.it.harness.Answer;
import dev.semel.it.harness.Http;
import dev.semel.it.harness.Node;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** An idempotency key: the requests that carry it to one node, and what they left behind. */
record Key(String text, Http server) {

    static Key fresh() {
        return new Key(UUID.randomUUID().toString(), Adopter.node().http());
    }

    Key on(Node node) {
        return new Key(text, node.http());
    }

    /** A client whose requests make the application follow the script. */
    Http http(String... script) {
        return anonymous().header("X-Caller", "acme/ada").header("X-Do", String.join(" ", script));
    }

    Http anonymous() {
        return server.key(text);
    }

    /** Calls the bean method of this style. */
    Answer call(Style style, String... script) {
        return http(script).post("/api/calls/" + style);
    }

    /** Posts an order to a resource method. */
    Answer post(String endpoint, String... script) {
        return http(script).post("/api/http/" + endpoint, Adopter.ORDER);
    }

    /** Starts a request, and returns once this node has traced the step. */
    CompletableFuture<Answer> until(String step, Supplier<Answer> request) {
        CompletableFuture<Answer> answer = Adopter.inBackground(request);
        Adopter.eventually().until(() -> answer.isDone() || steps().contains(step));
        assertThat(answer).isNotDone();
        return answer;
    }

    void openGate() {
        server.post("/api/trace/" + text).expect(204);
    }

    /** The callbacks and the runs of the action, in order. */
    List<String> steps() {
        return traced("what");
    }

    List<String> traced(String member) {
        return server.get("/api/trace/" + text).expect(200).items().stream()
                .map(step -> step.getString(member))
                .toList();
    }

    int runs() {
        return Collections.frequency(steps(), "action");
    }

    /** How each committed row was written. */
    List<Object> effects() {
        return Adopter.SQL.column("select via from effect where tag = ? order by via", text);
    }

    /** An expression over each of the key's committed records. */
    List<Object> stored(String expression) {
        return Adopter.SQL.column(
                "select " + expression + " from semel_idempotency_record where idempotency_key = ?", text);
    }
}
