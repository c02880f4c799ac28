package dev.semel.audit;

import dev.semel.internal.Sql;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The digests of entries, in the format that docs/audit-chain.md fixes. */
final class Digests {
    static final int LENGTH = 32;

    /** Every field comes as text, so that no stored value, however odd, can stop the sealer or a verification. */
    private static final String FIELDS = """
            select seq::text, id::text, command_id::text, trunc(extract(epoch from occurred_at) * 1000000)::text,
                   tenant, actor, entity_type, entity_id, event_type, request_id, idempotency_key, result,
                   array_to_json(changed_fields)::text, changed_values
            from semel_audit_entry where seq = any(?)
            """;

    private static final int FIELD_COUNT = 14;

    record Digest(long seq, String tenant, byte[] bytes) {}

    private Digests() {}

    /** The digests of those entries that exist, in no order. */
    static List<Digest> of(Sql sql, long[] seqs) {
        MessageDigest sha = sha256();
        return sql.list(FIELDS, row -> read(row, sha), (Object) seqs);
    }

    static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java runtime has SHA-256", e);
        }
    }

    /** Adds a field behind its length, so that no two lists of fields give the same bytes. */
    static void addField(MessageDigest sha, byte @Nullable [] field) {
        sha.update(ByteBuffer.allocate(Integer.BYTES)
                .putInt(field == null ? -1 : field.length)
                .array());
        if (field != null) {
            sha.update(field);
        }
    }

    private static Digest read(ResultSet row, MessageDigest sha) throws SQLException {
        for (int column = 1; column <= FIELD_COUNT; column++) {
            addField(sha, row.getBytes(column));
        }
        return new Digest(Long.parseLong(row.getString("seq")), row.getString("tenant"), sha.digest());
    }
}
