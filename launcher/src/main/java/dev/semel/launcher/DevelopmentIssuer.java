package dev.semel.launcher;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.semel.SemelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Signs tokens with a key that was generated for one data directory. */
final class DevelopmentIssuer {
    static final List<String> ALL_ROLES = List.of("buyer", "approver", "auditor", "operator");

    private static final String ISSUER = "semel-development";
    private static final String AUDIENCE = "semel";
    private static final List<String> SETTINGS = List.of("SEMEL_JWT_ISSUER", "SEMEL_JWT_AUDIENCE", "SEMEL_JWT_KEYS");

    private final RSAKey key;
    private final Path publicKey;

    private DevelopmentIssuer(DataDirectory data) throws IOException {
        Path file = data.fileOnce("development-key.json", DevelopmentIssuer::generateKey);
        try {
            key = RSAKey.parse(Files.readString(file));
            String encoded = Base64.getMimeEncoder(64, new byte[] {'\n'})
                    .encodeToString(key.toPublicKey().getEncoded());
            // Named for the key, so that deleting the private key cannot leave the old public one in use.
            publicKey = data.fileOnce(
                    "development-key-" + key.computeThumbprint().toString().substring(0, 8) + ".pem",
                    () -> "-----BEGIN PUBLIC KEY-----\n" + encoded + "\n-----END PUBLIC KEY-----\n");
        } catch (ParseException | JOSEException e) {
            throw new SemelException(file + " is damaged. Delete it to have a new key generated.");
        }
    }

    /** Empty when the environment names a real issuer, which turns development tokens off. */
    static Optional<DevelopmentIssuer> unlessReplaced(DataDirectory data) throws IOException {
        List<String> missing = SETTINGS.stream()
                .filter(name -> Environment.text(name).isEmpty())
                .toList();
        if (missing.equals(SETTINGS)) {
            return Optional.of(new DevelopmentIssuer(data));
        }
        if (!missing.isEmpty()) {
            throw new SemelException(
                    "The token issuer is only partly configured: set " + String.join(" and ", missing) + " as well.");
        }
        return Optional.empty();
    }

    /** The variables that make a server trust this issuer. */
    Map<String, String> settings() {
        return Map.of(
                "SEMEL_JWT_ISSUER", ISSUER, "SEMEL_JWT_AUDIENCE", AUDIENCE, "SEMEL_JWT_KEYS", publicKey.toString());
    }

    String token(String user, String tenant, List<String> roles, Duration validity) {
        Instant now = Instant.now();
        SignedJWT token = new SignedJWT(
                new JWSHeader(JWSAlgorithm.RS256),
                new JWTClaimsSet.Builder()
                        .issuer(ISSUER)
                        .audience(AUDIENCE)
                        .subject(user)
                        .claim("tenant", tenant)
                        .claim("groups", roles)
                        .issueTime(Date.from(now))
                        .expirationTime(Date.from(now.plus(validity)))
                        .build());
        try {
            token.sign(new RSASSASigner(key));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return token.serialize();
    }

    private static String generateKey() {
        try {
            return new RSAKeyGenerator(2048).generate().toJSONString();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }
}
