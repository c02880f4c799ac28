package dev.semel.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.semel.audit.Digests.Digest;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** What one link of a chain says, in the format that docs/audit-chain.md fixes. */
record Seal(String tenant, long number, long sealedAtMicros, long[] seqs, byte[] digests) {

    static Seal over(String tenant, long number, long sealedAtMicros, List<Digest> entries) {
        ByteBuffer digests = ByteBuffer.allocate(entries.size() * Digests.LENGTH);
        entries.forEach(entry -> digests.put(entry.bytes()));
        return new Seal(
                tenant,
                number,
                sealedAtMicros,
                entries.stream().mapToLong(Digest::seq).toArray(),
                digests.array());
    }

    /** The head of the chain in which this seal follows {@code previous}. */
    ChainHead after(ChainHead previous) {
        ByteBuffer covered = ByteBuffer.allocate(seqs.length * Long.BYTES);
        covered.asLongBuffer().put(seqs);
        MessageDigest sha = Digests.sha256();
        for (String field : List.of(previous.toString(), tenant, Long.toString(sealedAtMicros))) {
            Digests.addField(sha, field.getBytes(UTF_8));
        }
        Digests.addField(sha, covered.array());
        Digests.addField(sha, digests);
        return new ChainHead(number, HexFormat.of().formatHex(sha.digest()));
    }

    boolean sealed(int index, Digest entry) {
        int from = index * Digests.LENGTH;
        return from + Digests.LENGTH <= digests.length
                && Arrays.equals(digests, from, from + Digests.LENGTH, entry.bytes(), 0, Digests.LENGTH);
    }
}
