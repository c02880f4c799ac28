package dev.semel.orders.web.auth;

import com.nimbusds.jose.jwk.JWKSet;
import dev.semel.SemelException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.ReentrantLock;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;

/** The issuer's public keys, from a PEM file or a JWKS URL, read again as they age. Thread-safe. */
final class TrustedKeys {
    private static final Logger LOG = Logger.getLogger(TrustedKeys.class.getName());
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]");
    private static final Duration FILE_REFRESH = Duration.ofSeconds(1);
    private static final Duration URL_REFRESH = Duration.ofSeconds(30);
    private static final Duration UNKNOWN_KEY_REFRESH = Duration.ofSeconds(1);
    private static final Duration ISSUER_OUTAGE = Duration.ofHours(1);
    private static final int TIMEOUT_MILLIS = 3_000;
    private static final int MAX_BYTES = 1024 * 1024;

    private final String location;
    private final boolean remote;
    private final Clock clock;
    private final ReentrantLock reading = new ReentrantLock();
    private volatile Snapshot snapshot;

    private record Snapshot(JWKSet keys, Instant readAt, Instant triedAt) {
        static Snapshot fresh(JWKSet keys, Instant now) {
            return new Snapshot(keys, now, now);
        }
    }

    TrustedKeys(String location, Clock clock) {
        this.location = location;
        this.clock = clock;
        remote = location.matches("(?i)https?://.*");
        try {
            snapshot = Snapshot.fresh(read(), clock.instant());
        } catch (IOException | ParseException | GeneralSecurityException | RuntimeException e) {
            throw new SemelException(
                    "SEMEL_JWT_KEYS (semel.jwt.keys) is " + location + ", which gave no keys: " + e, e);
        }
    }

    JWKSet current() {
        return noOlderThan(remote ? URL_REFRESH : FILE_REFRESH);
    }

    /** The issuer may have just rotated. */
    JWKSet afterUnknownKey() {
        return noOlderThan(UNKNOWN_KEY_REFRESH);
    }

    /** One request does the reading; the others wait for a file, but not for a server. */
    private JWKSet noOlderThan(Duration age) {
        if (isOlderThan(age)) {
            if (!remote) {
                reading.lock();
            } else if (!reading.tryLock()) {
                return snapshot.keys;
            }
            try {
                if (isOlderThan(age)) {
                    snapshot = refresh(snapshot);
                }
            } finally {
                reading.unlock();
            }
        }
        return snapshot.keys;
    }

    private boolean isOlderThan(Duration age) {
        return Duration.between(snapshot.triedAt, clock.instant()).abs().compareTo(age) >= 0;
    }

    /** A file that is gone or empty withdraws its keys. An issuer that is down does not, for a while. */
    private Snapshot refresh(Snapshot old) {
        try {
            JWKSet keys = read();
            return Snapshot.fresh(keys.equals(old.keys) ? old.keys : keys, clock.instant());
        } catch (IOException | ParseException | GeneralSecurityException | RuntimeException e) {
            LOG.log(
                    old.readAt.equals(old.triedAt) ? Level.WARNING : Level.FINE,
                    () -> "Could not read the keys at " + location + ": " + e);
            boolean keep = remote && clock.instant().isBefore(old.readAt.plus(ISSUER_OUTAGE));
            return new Snapshot(keep ? old.keys : new JWKSet(), old.readAt, clock.instant());
        }
    }

    private JWKSet read() throws IOException, ParseException, GeneralSecurityException {
        if (!remote) {
            return PemKeys.parse(Files.readString(Path.of(location)));
        }
        URI url = URI.create(location);
        if (!url.getScheme().equalsIgnoreCase("https")
                && !LOOPBACK.matcher(String.valueOf(url.getHost())).matches()) {
            throw new IOException("keys from another host must come over https");
        }
        return JWKSet.load(url.toURL(), TIMEOUT_MILLIS, TIMEOUT_MILLIS, MAX_BYTES)
                .toPublicJWKSet();
    }
}
