package dev.semel.outbox.dispatch;

import java.util.List;
import java.util.UUID;

/**
 * The sole right to move a destination's position, and the work that goes with it.
 *
 * @param parcels in an order that keeps each aggregate's; the fresh ones ascend by position
 * @param through the position up to which every message that the destination takes is among the parcels
 * @param more whether work is known to wait beyond these
 */
record Claim(UUID token, List<Parcel> parcels, long through, boolean more) {

    /** The destination's position once the first so many parcels are accounted for. */
    long positionAfter(int count) {
        for (Parcel parcel : parcels.subList(count, parcels.size())) {
            if (parcel.fresh()) {
                return parcel.position() - 1;
            }
        }
        return through;
    }
}
