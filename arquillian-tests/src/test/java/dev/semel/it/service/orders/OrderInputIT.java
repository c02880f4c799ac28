package dev.semel.it.service.orders;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.it.harness.Answer;
import dev.semel.it.harness.Http;
import dev.semel.it.harness.Orders;
import dev.semel.it.harness.Service;
import dev.semel.it.harness.ServiceTest;
import dev.semel.it.harness.Token;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jboss.arquillian.container.test.api.RunAsClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Input as people really send it gives the clean result, or a refusal that names the cause. */
@ServiceTest
@RunAsClient
class OrderInputIT {
    private static final int MIB = 1024 * 1024;
    private static final String JSON = "application/json";
    private static final String ACCENTED = Orders.DRAFT.replace("Northwind", "Müller & Søn");

    private final Token token = Token.forNewTenant();
    private final Http ada = Service.http().as(token);

    @Test
    void theSameDraftIsReadFromEverySpelling() {
        List<Answer> answers = List.of(
                post(JSON, ("\uFEFF" + ACCENTED).getBytes(UTF_8)),
                post(JSON, (ACCENTED + "\n").replace("\n", "\r\n").getBytes(UTF_8)),
                post("Application/JSON; charset=\"utf-8\"", ACCENTED.getBytes(UTF_8)),
                post(JSON + ";charset=ISO-8859-1", ACCENTED.getBytes(ISO_8859_1)),
                post(JSON + ";charset=UTF-16", ACCENTED.getBytes(UTF_16)),
                post(JSON, ACCENTED.replace("ü", "\\u00fc").getBytes(UTF_8)),
                post(JSON, ACCENTED.replace("EUR", " eur").getBytes(UTF_8)),
                post(JSON, ACCENTED.replace("200", "200.0").getBytes(UTF_8)),
                ada.newKey().send("POST", "/api/orders", BodyPublishers.ofString(ACCENTED)),
                postChunked(ACCENTED));

        assertThat(answers)
                .allSatisfy(answer -> assertThat(answer.expect(201).body())
                        .contains("\"supplier\":\"Müller & Søn\",\"currency\":\"EUR\"", "\"total\":\"24.00\""));
    }

    @Test
    void textComesBackAsItWasSent() {
        String text = "🔩 供应商 <b>'; -- \"q\" \\ ${1+1} {max} %s";
        String literal = Json.createValue(text).toString();
        String draft = Orders.DRAFT.replace("\"Northwind\"", literal).replace("\"BOLT-M8\"", literal);

        Answer read =
                ada.get(ada.newKey().post("/api/orders", draft).expect(201).header("Location"));

        assertThat(read.text("supplier")).isEqualTo(text);
        assertThat(read.json().getValue("/lines/0/sku")).isEqualTo(Json.createValue(text));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Northwind      | a\\u0000b               | supplier           | control characters
            Northwind      | a\\ud83d                | supplier           | surrogate
            Northwind      | ' '                     | supplier           | from 1 to 200
            BOLT-M8        | \\udc00                 | lines[0].sku       | surrogate
            "Northwind"    | null                    | supplier           | must be a string
            EUR            | EURO                    | currency           | ISO 4217
            0.12           | 0,12                    | lines[0].unitPrice | decimal mark
            0.12           | -0.12                   | lines[0].unitPrice | negative
            0.12           | 0.1234567               | lines[0].unitPrice | 6 after
            0.12           | NaN                     | lines[0].unitPrice | decimal number
            "0.12"         | 1e12                    | lines[0].unitPrice | 12 digits
            "0.12"         | 1e999999999             | lines[0].unitPrice | ordinary size
            "0.12"         | 1e-999999999            | lines[0].unitPrice | ordinary size
            "0.12"         | 1000e2147483647         | lines[0].unitPrice | ordinary size
            "0.12"         | 1e99999999999           | lines[0].unitPrice | ordinary size
            "0.12"         | 0,12                    | body               | line 2
            200            | 1.5                     | lines[0].quantity  | whole number
            200            | "200"                   | lines[0].quantity  | without quotes
            200            | 0                       | lines[0].quantity  | at least 1
            200            | 18446744073709551617    | lines[0].quantity  | whole number
            200            | 1, "quantity": 2        | lines[0].quantity  | twice
            "sku"          | "SKU"                   | lines[0].SKU       | not a member
            "currency"     | "total"                 | total              | not a member
            "quantity": 200, | ''                    | lines[0].quantity  | required
            ]}             | ]                       | body               | not valid JSON
            ]}             | ]}{}                    | body               | nothing after
            """)
    void aFaultIsRefusedWithItsFieldAndCause(String good, String bad, String field, String cause) {
        Answer answer = ada.newKey().post("/api/orders", Orders.DRAFT.replace(good, bad));

        JsonObject error = answer.expectProblem(400, "invalid-input")
                .json()
                .getValue("/errors/0")
                .asJsonObject();
        assertThat(error.getString("field")).isEqualTo(field);
        assertThat(error.getString("detail")).contains(cause);
    }

    @Test
    void allInvalidValuesAreNamedTogetherAndNothingIsStored() {
        Answer answer = ada.newKey()
                .post("/api/orders", Orders.DRAFT.replace("Northwind", "").replace("200", "-1"));

        assertThat(answer.expect(400).json().getJsonArray("errors").getValuesAs(JsonObject.class))
                .extracting(error -> error.getString("field"))
                .containsExactly("lines[0].quantity", "supplier");
        assertThat(Effects.of(token)).isEqualTo(Effects.ofCommands(0));
    }

    @Test
    void aBodyInAnotherEncodingOrFormatIsNotGuessedAt() {
        assertThat(post(JSON, ACCENTED.getBytes(ISO_8859_1))
                        .expectProblem(400, "invalid-input")
                        .text("detail"))
                .contains("UTF-8", "charset");
        post(JSON, new byte[0]).expectProblem(400, "invalid-input");
        for (String type : List.of(JSON + ";charset=klingon", "text/plain", "application/x-www-form-urlencoded")) {
            post(type, ACCENTED.getBytes(UTF_8)).expectProblem(415, "unsupported-media-type");
        }
    }

    @Test
    void aTransitionTakesAnUpperCaseIdAndWhateverBodyAClientAdds() {
        for (String type : List.of(JSON, "text/plain", "application/x-www-form-urlencoded")) {
            for (String body : List.of("", "{}")) {
                String order = "/api/orders/" + Orders.create(ada).toUpperCase(Locale.ROOT);

                ada.newKey()
                        .header("Content-Type", type)
                        .send("POST", order + "/submit", BodyPublishers.ofString(body))
                        .expect(200);
            }
        }
    }

    @Test
    void aBodyMayHaveOneMebibyteAndNoMore() {
        String full = Orders.DRAFT + " ".repeat(MIB - Orders.DRAFT.length());

        ada.newKey().post("/api/orders", full).expect(201);
        postChunked(full).expect(201);
        ada.newKey().post("/api/orders", full + " ").expectProblem(413, "body-too-large");
        postChunked(full + " ").expectProblem(413, "body-too-large");
    }

    @Test
    void anOrderHasFromOneToAThousandLines() {
        assertThat(withLines(1_000).expect(201).text("total")).isEqualTo("10.00");
        assertThat(withLines(1_001).expectProblem(400, "invalid-input").text("detail"))
                .contains("lines", "1000");
        assertThat(withLines(0).expectProblem(400, "invalid-input").text("detail"))
                .contains("lines", "from 1");
    }

    @Test
    void deepNestingAndEndlessNumbersAreRefused() {
        for (String value : List.of("[".repeat(500_000), "[".repeat(33) + "]".repeat(33), "9".repeat(500_000))) {
            ada.newKey().post("/api/orders", Orders.DRAFT.replace("200", value)).expectProblem(400, "invalid-input");
        }
    }

    private Answer withLines(int count) {
        List<String> lines = Collections.nCopies(count, "{\"sku\":\"A\",\"quantity\":1,\"unitPrice\":0.01}");
        return ada.newKey().post("/api/orders", "{\"supplier\":\"S\",\"currency\":\"EUR\",\"lines\":" + lines + "}");
    }

    private Answer post(String type, byte[] body) {
        return ada.newKey().header("Content-Type", type).send("POST", "/api/orders", BodyPublishers.ofByteArray(body));
    }

    private Answer postChunked(String body) {
        return ada.newKey()
                .header("Content-Type", JSON)
                .send(
                        "POST",
                        "/api/orders",
                        BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body.getBytes(UTF_8))));
    }
}
