package dev.semel.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.JsonReader;
import jakarta.json.JsonReaderFactory;
import java.io.StringReader;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An HTTP response. */
public record Answer(int status, HttpHeaders headers, String body) {
    private static final JsonReaderFactory JSON = Json.createReaderFactory(Map.of());

    /** Asserts the status, and shows the body if it differs. */
    public Answer expect(int expected) {
        assertThat(status).as("The status of the answer %s", body).isEqualTo(expected);
        return this;
    }

    /** Asserts that this is a problem document of that status and type, which gives nothing of the server away. */
    public Answer expectProblem(int expected, String type) {
        expect(expected);
        assertThat(header("Content-Type")).as(body).startsWith("application/problem+json");
        assertThat(text("type")).as(body).isEqualTo("urn:semel:problem:" + type);
        assertThat(json().getInt("status")).isEqualTo(expected);
        assertThat(text("detail")).isNotBlank().doesNotContain("Exception", "Payara", "java.", "jackson");
        return this;
    }

    public @Nullable String header(String name) {
        return headers.firstValue(name).orElse(null);
    }

    public JsonObject json() {
        try (JsonReader reader = JSON.createReader(new StringReader(body))) {
            return reader.readObject();
        }
    }

    /** A string member of the body. */
    public String text(String member) {
        return json().getString(member);
    }

    /** The items of a list's page. */
    public List<JsonObject> items() {
        return json().getJsonArray("items").getValuesAs(JsonObject.class);
    }
}
