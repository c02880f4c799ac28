package dev.semel.idempotency;

import java.nio.charset.StandardCharsets;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns a result into what is stored, and back. It must be thread-safe, and read what it wrote a ttl ago. */
public interface Codec<T extends @Nullable Object> {

    /** Strings, as UTF-8. */
    Codec<String> TEXT =
            of(text -> text.getBytes(StandardCharsets.UTF_8), bytes -> new String(bytes, StandardCharsets.UTF_8));

    Payload encode(T value);

    T decode(Payload payload);

    static <T extends @Nullable Object> Codec<T> of(Function<T, byte[]> encoder, Function<byte[], T> decoder) {
        return new Codec<>() {
            @Override
            public Payload encode(T value) {
                return Payload.of(encoder.apply(value));
            }

            @Override
            public T decode(Payload payload) {
                return decoder.apply(payload.bytes());
            }
        };
    }
}
