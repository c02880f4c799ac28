package dev.semel.audit;

import org.jspecify.annotations.Nullable;

/**
 * What verifying one tenant's chain found.
 *
 * @param sealedEntries how many entries the seals up to {@code head} cover
 * @param unsealedEntries how many have committed and wait for their seal; nothing vouches for them yet
 * @param start where the chain now begins: seal 0, or the last seal that retention removed
 * @param head the last seal that was found sound
 * @param firstBreak null if the chain is valid
 */
public record Verification(
        long sealedEntries,
        long unsealedEntries,
        ChainHead start,
        ChainHead head,
        @Nullable Break firstBreak) {

    public boolean valid() {
        return firstBreak == null;
    }

    /**
     * Where a chain stops being trustworthy.
     *
     * @param seal the number of the seal concerned, if there is one
     * @param entrySeq the {@link AuditEntry#seq} of the entry concerned, if there is one
     */
    public record Break(
            Kind kind, @Nullable Long seal, @Nullable Long entrySeq) {

        /** One sentence for a person. */
        public String message() {
            return kind.message.formatted(seal, entrySeq);
        }
    }

    /** The ways in which a chain breaks. */
    public enum Kind {
        ENTRY_CHANGED("Entry %2$s is not what seal %1$s sealed: it was edited, or another was put in its place"),
        ENTRY_DELETED("Entry %2$s of seal %1$s is gone"),
        ENTRY_INSERTED("Entry %2$s lies among sealed entries, but no seal covers it"),
        SEAL_CHANGED("Seal %1$s does not follow from its contents and the seal before it"),
        SEAL_DELETED("Seal %1$s is gone, and retention did not remove it"),
        CHAIN_REWRITTEN("Seal %1$s differs from the head that was given: the chain was rewritten at or before it"),
        CHAIN_TRUNCATED("The chain ends before seal %1$s, which the given head names"),
        HEAD_EXPIRED("Seal %1$s, which the given head names, is recorded as removed by retention; give a later head");

        private final String message;

        Kind(String message) {
            this.message = message;
        }
    }
}
