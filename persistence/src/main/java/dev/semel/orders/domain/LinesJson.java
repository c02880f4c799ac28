package dev.semel.orders.domain;

import java.io.StringWriter;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** The lines as they are stored, which is also how they are shown: reading an order parses nothing. */
final class LinesJson {
    private static final JsonFactory JSON = new JsonFactory();

    private LinesJson() {}

    static String of(Draft draft) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            json.writeStartArray();
            for (Draft.Line line : draft.lines()) {
                json.writeStartObject()
                        .writeStringProperty("sku", line.sku())
                        .writeNumberProperty("quantity", line.quantity())
                        .writeStringProperty(
                                "unitPrice", draft.spell(line.unitPrice()).toPlainString())
                        .writeEndObject();
            }
            json.writeEndArray();
        }
        return text.toString();
    }
}
