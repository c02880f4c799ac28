package dev.semel.orders.usecase;

import dev.semel.idempotency.Codec;
import dev.semel.idempotency.Payload;
import dev.semel.orders.domain.PurchaseOrder;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.UUID;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** An order as clients see it. It is rendered once, so a replay has the same bytes even after an upgrade. */
public record OrderDocument(UUID id, long version, byte[] json) {
    private static final JsonFactory JSON = new JsonFactory();

    static OrderDocument of(PurchaseOrder order) {
        ByteArrayOutputStream bytes =
                new ByteArrayOutputStream(order.linesJson().length() + 400);
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), bytes)) {
            json.writeStartObject()
                    .writeStringProperty("id", order.id().toString())
                    .writeStringProperty("status", order.status().name())
                    .writeStringProperty("supplier", order.supplier())
                    .writeStringProperty("currency", order.currency())
                    .writeName("lines")
                    .writeRawValue(order.linesJson())
                    .writeStringProperty("total", order.total().toPlainString())
                    .writeNumberProperty("version", order.version())
                    .writeStringProperty("createdBy", order.createdBy())
                    .writeStringProperty("createdAt", order.createdAt().toString())
                    .writeStringProperty("submittedBy", order.submittedBy())
                    .writeEndObject();
        }
        return new OrderDocument(order.id(), order.version(), bytes.toByteArray());
    }

    /** Stores the version in eight bytes, and then the JSON. */
    static final class Stored implements Codec<OrderDocument> {
        @Override
        public Payload encode(OrderDocument document) {
            ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES + document.json.length)
                    .putLong(document.version)
                    .put(document.json);
            return new Payload(bytes.array(), document.version == 1 ? 201 : 200, document.id.toString());
        }

        @Override
        public OrderDocument decode(Payload payload) {
            ByteBuffer bytes = ByteBuffer.wrap(payload.bytes());
            long version = bytes.getLong();
            byte[] json = new byte[bytes.remaining()];
            bytes.get(json);
            return new OrderDocument(UUID.fromString(Objects.requireNonNull(payload.resourceId())), version, json);
        }
    }
}
