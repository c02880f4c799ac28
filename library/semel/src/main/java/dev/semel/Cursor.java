package dev.semel;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.zip.CRC32;

/**
 * Spells a position in a list as URL-safe text. A checksum over the list's name and the position turns a damaged or
 * misplaced cursor into an error instead of a wrong page. It is not a signature: a cursor grants no access.
 */
public final class Cursor {
    private Cursor() {}

    public static String encode(String list, long... position) {
        ByteBuffer bytes = ByteBuffer.allocate(position.length * Long.BYTES + Integer.BYTES);
        for (long part : position) {
            bytes.putLong(part);
        }
        CRC32 checksum = new CRC32();
        checksum.update(list.getBytes(StandardCharsets.UTF_8));
        checksum.update(bytes.array(), 0, bytes.position());
        bytes.putInt((int) checksum.getValue());
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.array());
    }

    /**
     * Reads the position back.
     *
     * @throws InvalidCursorException unless {@link #encode} made the cursor for this list from so many parts
     */
    public static long[] decode(String list, String cursor, int parts) {
        long[] position = new long[parts];
        try {
            ByteBuffer.wrap(Base64.getUrlDecoder().decode(cursor))
                    .asLongBuffer()
                    .get(position);
        } catch (IllegalArgumentException | BufferUnderflowException e) {
            throw new InvalidCursorException();
        }
        if (!encode(list, position).equals(cursor)) {
            throw new InvalidCursorException();
        }
        return position;
    }
}
