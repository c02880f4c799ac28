package dev.semel.benchmarks.http;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Date;
import java.util.List;

/** One RS256 key that both sides trust, and tokens for a thousand callers of one tenant. */
record Issuer(Path publicKey, Path tokensFile, String token) {
    static final String NAME = "benchmark";
    static final int CALLERS = 1_000;

    static Issuer create(Path directory) throws IOException, JOSEException {
        RSAKey key = new RSAKeyGenerator(2048).generate();
        RSASSASigner signer = new RSASSASigner(key);
        List<String> tokens = new ArrayList<>();
        for (int i = 0; i < CALLERS; i++) {
            SignedJWT jwt = new SignedJWT(
                    new JWSHeader(JWSAlgorithm.RS256),
                    new JWTClaimsSet.Builder()
                            .issuer(NAME)
                            .audience(NAME)
                            .subject("caller-" + i)
                            .claim("tenant", "acme")
                            .claim("groups", List.of("buyer", "auditor", "operator"))
                            .expirationTime(Date.from(Instant.now().plus(Duration.ofDays(1))))
                            .build());
            jwt.sign(signer);
            tokens.add(jwt.serialize());
        }
        String pem = "-----BEGIN PUBLIC KEY-----\n"
                + Base64.getMimeEncoder().encodeToString(key.toPublicKey().getEncoded())
                + "\n-----END PUBLIC KEY-----\n";
        return new Issuer(
                Files.writeString(directory.resolve("public.pem"), pem),
                Files.write(directory.resolve("tokens"), tokens),
                tokens.get(0));
    }
}
