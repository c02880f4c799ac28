package dev.semel.it.harness;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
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
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A JWT in the making; each method returns a changed copy. */
public record Token(JWTClaimsSet claims, RSAKey key) {
    private static final String ISSUER = "semel-tests";
    private static final String AUDIENCE = "semel";

    /** Hands the key to tests that run inside the server. */
    private static final String KEY_VARIABLE = "SEMEL_TEST_SIGNING_KEY";

    private static final RSAKey TRUSTED = trustedKey();

    /** User ada with every role, in a tenant that nobody else uses: tests that share a service never meet. */
    public static Token forNewTenant() {
        return of("ada", "tenant-" + UUID.randomUUID(), "buyer", "approver", "auditor", "operator");
    }

    /** Valid for a day. */
    public static Token of(String user, String tenant, String... roles) {
        return new Token(
                        new JWTClaimsSet.Builder()
                                .issuer(ISSUER)
                                .audience(AUDIENCE)
                                .build(),
                        TRUSTED)
                .user(user)
                .claim("tenant", tenant)
                .roles(roles)
                .expiresIn(Duration.ofDays(1));
    }

    /** A key that no node trusts unless told to. */
    public static RSAKey newKey() {
        try {
            return new RSAKeyGenerator(2048).keyIDFromThumbprint(true).generate();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    public String tenant() {
        return (String) claims.getClaim("tenant");
    }

    public Token user(String name) {
        return claim("sub", name);
    }

    public Token roles(String... roles) {
        return claim("groups", List.of(roles));
    }

    /** A negative duration gives an expired token. */
    public Token expiresIn(Duration duration) {
        return claim("exp", Date.from(Instant.now().plus(duration)));
    }

    /** Null leaves the claim out. */
    public Token claim(String name, @Nullable Object value) {
        return new Token(new JWTClaimsSet.Builder(claims).claim(name, value).build(), key);
    }

    public Token signedWith(RSAKey other) {
        return new Token(claims, other);
    }

    public String jwt() {
        SignedJWT jwt = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256)
                        .type(JOSEObjectType.JWT)
                        .keyID(key.getKeyID())
                        .build(),
                claims);
        try {
            jwt.sign(new RSASSASigner(key));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return jwt.serialize();
    }

    /** The same claims under {@code "alg": "none"}. */
    public String unsignedJwt() {
        return new PlainJWT(claims).serialize();
    }

    static Map<String, String> settings() {
        try {
            String encoded =
                    Base64.getMimeEncoder().encodeToString(TRUSTED.toPublicKey().getEncoded());
            Path pem = Files.writeString(
                    Checkout.scratch("issuer").resolve("keys.pem"),
                    "-----BEGIN PUBLIC KEY-----\n" + encoded + "\n-----END PUBLIC KEY-----\n");
            return Map.ofEntries(
                    Map.entry("SEMEL_JWT_ISSUER", ISSUER),
                    Map.entry("SEMEL_JWT_AUDIENCE", AUDIENCE),
                    Map.entry("SEMEL_JWT_KEYS", pem.toString()),
                    Map.entry(KEY_VARIABLE, TRUSTED.toJSONString()));
        } catch (IOException | JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    private static RSAKey trustedKey() {
        String inherited = System.getenv(KEY_VARIABLE);
        try {
            return inherited == null ? newKey() : RSAKey.parse(inherited);
        } catch (ParseException e) {
            throw new IllegalStateException(e);
        }
    }
}
