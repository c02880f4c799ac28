package dev.semel.idempotency.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.semel.idempotency.Payload;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StoredResponseTest {
    private static final int ROUNDS = 2_000;

    private final Random random = new Random(2);

    @Test
    void everyResponseIsDecodedAsItWas() {
        for (int i = 0; i < ROUNDS; i++) {
            StoredResponse response = anyResponse();

            StoredResponse decoded = StoredResponse.CODEC.decode(StoredResponse.CODEC.encode(response));

            assertThat(decoded.status()).isEqualTo(response.status());
            assertThat(decoded.headers()).isEqualTo(response.headers());
            assertThat(decoded.body()).isEqualTo(response.body());
        }
    }

    @Test
    void aPayloadThatEndsBeforeItsBodyIsRefused() {
        for (int i = 0; i < ROUNDS; i++) {
            StoredResponse response = anyResponse();
            byte[] bytes = StoredResponse.CODEC.encode(response).bytes();
            Payload cut = Payload.of(Arrays.copyOf(bytes, random.nextInt(bytes.length - response.body().length)));

            assertThatThrownBy(() -> StoredResponse.CODEC.decode(cut)).isInstanceOf(UncheckedIOException.class);
        }
    }

    @Test
    void aDamagedPayloadIsRefusedOrStillAResponseThatCanBeSent() {
        int refused = 0;
        for (int i = 0; i < ROUNDS; i++) {
            byte[] bytes = StoredResponse.CODEC.encode(anyResponse()).bytes();
            bytes[random.nextInt(5)] = (byte) random.nextInt();
            try {
                assertThat(StoredResponse.CODEC.decode(Payload.of(bytes)).status())
                        .isBetween(100, 599);
            } catch (IllegalArgumentException | UncheckedIOException expected) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(ROUNDS / 2);
    }

    private StoredResponse anyResponse() {
        Map<String, String> headers = new HashMap<>();
        for (int left = random.nextInt(5); left > 0; left--) {
            StringBuilder value = new StringBuilder();
            random.ints(random.nextInt(40), 0, 0x10000).forEach(unit -> value.append((char) unit));
            headers.put("Header-" + left, value.toString());
        }
        byte[] body = new byte[random.nextInt(3) * random.nextInt(300)];
        random.nextBytes(body);
        return new StoredResponse(200 + random.nextInt(200), headers, body);
    }
}
