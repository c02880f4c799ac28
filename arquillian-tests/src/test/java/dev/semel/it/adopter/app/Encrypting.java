package dev.semel.it.adopter.app;

import dev.semel.idempotency.Codec;
import dev.semel.idempotency.Payload;
import dev.semel.idempotency.container.StoredResponse;
import jakarta.enterprise.context.ApplicationScoped;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Stores responses under AES-GCM. */
@ApplicationScoped
public class Encrypting implements Codec<StoredResponse> {
    private static final int NONCE_BYTES = 12;

    private final SecureRandom random = new SecureRandom();
    private final SecretKeySpec key = new SecretKeySpec(random.generateSeed(32), "AES");

    @Override
    public Payload encode(StoredResponse response) {
        byte[] nonce = new byte[NONCE_BYTES];
        random.nextBytes(nonce);
        byte[] sealed = crypt(
                Cipher.ENCRYPT_MODE,
                nonce,
                StoredResponse.CODEC.encode(response).bytes());
        return Payload.of(ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                .put(nonce)
                .put(sealed)
                .array());
    }

    @Override
    public StoredResponse decode(Payload payload) {
        byte[] bytes = payload.bytes();
        byte[] sealed = Arrays.copyOfRange(bytes, NONCE_BYTES, bytes.length);
        return StoredResponse.CODEC.decode(
                Payload.of(crypt(Cipher.DECRYPT_MODE, Arrays.copyOf(bytes, NONCE_BYTES), sealed)));
    }

    private byte[] crypt(int mode, byte[] nonce, byte[] input) {
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(mode, key, new GCMParameterSpec(128, nonce));
            return cipher.doFinal(input);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
