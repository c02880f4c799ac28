package dev.semel.orders.web.auth;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.factories.DefaultJWSVerifierFactory;
import com.nimbusds.jose.jwk.AsymmetricJWK;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKMatcher;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Verifies bearer tokens, and remembers the good ones: checking a signature costs more than the rest of a read. A
 * remembered token is still judged by its expiry and the current keys on every use. Thread-safe.
 */
final class TokenVerifier {
    /** For an issuer whose clock is ahead. Expiry gets no such grace. */
    private static final Duration EARLY_GRACE = Duration.ofSeconds(60);

    private final TrustedKeys keys;
    private final String issuer;
    private final String audience;
    private final ClaimPaths paths;
    private final Clock clock;
    private final boolean caching;
    private final Cache<String, Verified> verified;

    private record Verified(Identity identity, Instant expiry, JWK key) {}

    TokenVerifier(TrustedKeys keys, String issuer, String audience, ClaimPaths paths, int cacheSize, Clock clock) {
        this.keys = keys;
        this.issuer = issuer;
        this.audience = audience;
        this.paths = paths;
        this.clock = clock;
        caching = cacheSize > 0;
        verified = Caffeine.newBuilder()
                .maximumSize(cacheSize)
                .executor(Runnable::run)
                .build();
    }

    Identity verify(String token) throws InvalidTokenException {
        Verified known = verified.getIfPresent(token);
        if (known == null || !keys.current().getKeys().contains(known.key)) {
            known = check(token);
            if (caching) {
                verified.put(token, known);
            }
        }
        if (!clock.instant().isBefore(known.expiry)) {
            throw new InvalidTokenException("The token has expired");
        }
        return known.identity;
    }

    private Verified check(String token) throws InvalidTokenException {
        try {
            SignedJWT jwt = SignedJWT.parse(token);
            JWK key = signerOf(jwt);
            JWTClaimsSet claims = jwt.getJWTClaimsSet();
            if (!issuer.equals(claims.getIssuer()) || !claims.getAudience().contains(audience)) {
                throw new InvalidTokenException("The token is from another issuer or for another audience");
            }
            if (claims.getExpirationTime() == null) {
                throw new InvalidTokenException("The token has no expiry");
            }
            if (claims.getNotBeforeTime() != null
                    && claims.getNotBeforeTime()
                            .toInstant()
                            .isAfter(clock.instant().plus(EARLY_GRACE))) {
                throw new InvalidTokenException("The token is not valid yet");
            }
            return new Verified(
                    paths.read(claims.getClaims()), claims.getExpirationTime().toInstant(), key);
        } catch (ParseException | JOSEException | RuntimeException e) {
            // Nimbus meets some malformed JSON, such as a header of "null", with an unchecked exception.
            throw new InvalidTokenException("The token is not a signed JWT");
        }
    }

    private JWK signerOf(SignedJWT jwt) throws JOSEException, InvalidTokenException {
        JWSHeader header = jwt.getHeader();
        if (!JWSAlgorithm.Family.RSA.contains(header.getAlgorithm())
                && !JWSAlgorithm.Family.EC.contains(header.getAlgorithm())) {
            throw new InvalidTokenException("The token must be signed with an RSA or EC key");
        }
        List<JWK> candidates = candidates(keys.current(), header);
        for (JWK key : candidates.isEmpty() ? candidates(keys.afterUnknownKey(), header) : candidates) {
            if (jwt.verify(
                    new DefaultJWSVerifierFactory().createJWSVerifier(header, ((AsymmetricJWK) key).toPublicKey()))) {
                return key;
            }
        }
        throw new InvalidTokenException("The token is not signed with a trusted key");
    }

    /** A key from a PEM file has no id, and so is a candidate whichever id the token names. */
    private static List<JWK> candidates(JWKSet set, JWSHeader header) {
        JWKMatcher named = JWKMatcher.forJWSHeader(header);
        JWKMatcher unnamed = JWKMatcher.forJWSHeader(new JWSHeader(header.getAlgorithm()));
        return set.getKeys().stream()
                .filter(key -> (key.getKeyID() == null ? unnamed : named).matches(key))
                .filter(key -> !(key instanceof ECKey ec)
                        || Curve.forJWSAlgorithm(header.getAlgorithm()).contains(ec.getCurve()))
                .toList();
    }
}
