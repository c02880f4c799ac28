package dev.semel.idempotency.container;

import dev.semel.idempotency.Codec;
import dev.semel.idempotency.Payload;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** An HTTP response as it is replayed. Header names ignore case. */
public record StoredResponse(int status, Map<String, String> headers, byte[] body) {

    /** How a response is stored by default; a codec that encrypts can wrap it. */
    public static final Codec<StoredResponse> CODEC = new Binary();

    public StoredResponse {
        if (status < 100 || status > 599) {
            throw new IllegalArgumentException(status + " is not an HTTP status");
        }
        Map<String, String> copy = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        copy.putAll(headers);
        headers = Collections.unmodifiableMap(copy);
    }

    public StoredResponse withBody(byte[] replacement) {
        return new StoredResponse(status, headers, replacement);
    }

    public StoredResponse withoutHeader(String name) {
        Map<String, String> rest = new TreeMap<>(headers);
        rest.keySet().removeIf(name::equalsIgnoreCase);
        return new StoredResponse(status, rest, body);
    }

    Response toResponse() {
        Response.ResponseBuilder response = Response.status(status).entity(body.length == 0 ? null : body);
        headers.forEach(response::header);
        return response.build();
    }

    /** A format number, the status, the headers, and then the body to the end. */
    private static final class Binary implements Codec<StoredResponse> {
        private static final int FORMAT = 1;

        @Override
        public Payload encode(StoredResponse response) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (DataOutputStream out = new DataOutputStream(bytes)) {
                out.writeByte(FORMAT);
                out.writeShort(response.status);
                out.writeShort(response.headers.size());
                for (Map.Entry<String, String> header : response.headers.entrySet()) {
                    out.writeUTF(header.getKey());
                    out.writeUTF(header.getValue());
                }
                out.write(response.body);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return new Payload(bytes.toByteArray(), response.status, response.headers.get(HttpHeaders.LOCATION));
        }

        @Override
        public StoredResponse decode(Payload payload) {
            try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(payload.bytes()))) {
                if (in.readByte() != FORMAT) {
                    throw new IllegalArgumentException("Not a stored response");
                }
                int status = in.readShort();
                Map<String, String> headers = new TreeMap<>();
                for (int left = in.readShort(); left > 0; left--) {
                    headers.put(in.readUTF(), in.readUTF());
                }
                return new StoredResponse(status, headers, in.readAllBytes());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
