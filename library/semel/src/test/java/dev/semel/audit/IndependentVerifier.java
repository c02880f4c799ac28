package dev.semel.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** Follows "The chain's format" in docs/audit-chain.md, and uses none of the library's code. */
final class IndependentVerifier {
    private IndependentVerifier() {}

    /** Gives the chain's head, or throws at the first break. */
    static String head(String tenant) {
        try (Connection connection = Trail.SERVER.dataSource().getConnection()) {
            ResultSet removal = query(connection, """
                    select entity_id from semel_audit_entry
                    where tenant = ? and entity_type = 'AuditChain' and event_type = 'AUDIT_ENTRIES_REMOVED'
                    order by seq desc
                    """, tenant);
            String head = removal.next() ? removal.getString(1) : "0:" + "0".repeat(64);
            ResultSet seal =
                    query(connection, "select * from semel_audit_seal where tenant = ? order by number", tenant);
            while (seal.next()) {
                ByteArrayOutputStream seqs = new ByteArrayOutputStream();
                byte[] digests = seal.getBytes("digests");
                int at = 0;
                for (Long seq : (Long[]) seal.getArray("seqs").getArray()) {
                    new DataOutputStream(seqs).writeLong(seq);
                    require(
                            Arrays.equals(digest(connection, seq), Arrays.copyOfRange(digests, at, at + 32)),
                            "entry " + seq);
                    at += 32;
                }
                byte[] hash = hash(Arrays.asList(head, tenant, micros(seal, "sealed_at"), seqs.toByteArray(), digests));
                long number = Long.parseLong(head.split(":")[0]) + 1;
                require(
                        seal.getLong("number") == number && Arrays.equals(hash, seal.getBytes("hash")),
                        "seal " + number);
                head = number + ":" + HexFormat.of().formatHex(hash);
            }
            ResultSet stray = query(connection, """
                    select seq from semel_audit_entry as entry, semel_commit_order
                    where tenant = ? and source = 'semel_audit_entry' and seq <= high and not gaps @> seq
                      and not exists (select from semel_audit_seal where tenant = entry.tenant and seq = any(seqs))
                    """, tenant);
            require(!stray.next(), "an entry without a seal");
            return head;
        } catch (SQLException | IOException | GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] digest(Connection connection, long seq)
            throws SQLException, IOException, GeneralSecurityException {
        ResultSet entry = query(
                connection,
                "select *, array_to_json(changed_fields) as names from semel_audit_entry where seq = ?",
                seq);
        require(entry.next(), "entry " + seq);
        List<Object> fields = new ArrayList<>(
                Arrays.asList(seq, entry.getObject("id"), entry.getObject("command_id"), micros(entry, "occurred_at")));
        String texts =
                "tenant actor entity_type entity_id event_type request_id idempotency_key result names changed_values";
        for (String column : texts.split(" ")) {
            fields.add(entry.getString(column));
        }
        return hash(fields);
    }

    private static byte[] hash(List<Object> fields) throws IOException, GeneralSecurityException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        for (Object field : fields) {
            if (field == null) {
                out.writeInt(0xFFFFFFFF);
            } else {
                byte[] value =
                        field instanceof byte[] raw ? raw : field.toString().getBytes(UTF_8);
                out.writeInt(value.length);
                out.write(value);
            }
        }
        return MessageDigest.getInstance("SHA-256").digest(bytes.toByteArray());
    }

    private static long micros(ResultSet row, String column) throws SQLException {
        return ChronoUnit.MICROS.between(
                Instant.EPOCH, row.getObject(column, OffsetDateTime.class).toInstant());
    }

    private static ResultSet query(Connection connection, String sql, Object argument) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        statement.setObject(1, argument);
        return statement.executeQuery();
    }

    private static void require(boolean sound, String what) {
        if (!sound) {
            throw new IllegalStateException(what);
        }
    }
}
