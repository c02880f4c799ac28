package dev.semel.idempotency;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A result as it is stored. Immutable.
 *
 * @param responseCode the HTTP status of the answer, if it had one; for people who read the record
 * @param resourceId what the command made or changed; likewise
 */
public record Payload(
        byte[] bytes,
        @Nullable Integer responseCode,
        @Nullable String resourceId) {
    public Payload {
        bytes = bytes.clone();
    }

    public static Payload of(byte[] bytes) {
        return new Payload(bytes, null, null);
    }

    @Override
    public byte[] bytes() {
        return bytes.clone();
    }

    public int size() {
        return bytes.length;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Payload that
                && Arrays.equals(bytes, that.bytes)
                && Objects.equals(responseCode, that.responseCode)
                && Objects.equals(resourceId, that.resourceId);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    /** Leaves the content out: it is the caller's data. */
    @Override
    public String toString() {
        return "Payload[" + bytes.length + " bytes]";
    }
}
