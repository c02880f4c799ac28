package dev.semel.audit;

import dev.semel.SemelException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A tenant's chain up to one seal. Kept outside the database, it proves later that nothing up to that seal was
 * rewritten or cut off.
 *
 * @param seal the seal's number, from 1; 0 stands for the empty chain
 * @param hash 64 lower-case hexadecimal digits
 */
public record ChainHead(long seal, String hash) {
    static final ChainHead EMPTY = new ChainHead(0, "0".repeat(64));

    private static final Pattern TEXT = Pattern.compile("(\\d{1,18}):([0-9a-f]{64})");

    /**
     * Reads what {@link #toString} wrote.
     *
     * @throws SemelException if the text is anything else
     */
    public static ChainHead parse(String text) {
        return tryParse(text)
                .orElseThrow(
                        () -> new SemelException(
                                "A chain head is a seal's number, a colon and 64 hexadecimal digits, as verification gives it"));
    }

    static Optional<ChainHead> tryParse(String text) {
        Matcher parts = TEXT.matcher(text.strip().toLowerCase(Locale.ROOT));
        return parts.matches()
                ? Optional.of(new ChainHead(Long.parseLong(parts.group(1)), parts.group(2)))
                : Optional.empty();
    }

    @Override
    public String toString() {
        return seal + ":" + hash;
    }
}
