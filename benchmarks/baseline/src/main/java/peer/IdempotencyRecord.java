package peer;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Duration;
import java.time.Instant;

@Entity
class IdempotencyRecord {
    @Id
    String id;

    byte[] fingerprint;
    String response;
    Instant expiresAt;

    protected IdempotencyRecord() {}

    IdempotencyRecord(String id, byte[] fingerprint, String response) {
        this.id = id;
        this.fingerprint = fingerprint;
        this.response = response;
        expiresAt = Instant.now().plus(Duration.ofHours(24));
    }
}
