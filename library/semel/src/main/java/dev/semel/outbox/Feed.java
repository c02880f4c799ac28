package dev.semel.outbox;

import dev.semel.Cursor;
import dev.semel.Page;
import dev.semel.internal.Sql;
import dev.semel.outbox.dispatch.Sequencer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one tenant's messages by position. */
final class Feed {
    /** Waits for the disk, unless an earlier reader already has. A crash cannot take back what the feed has shown. */
    private static final String HEAD = """
            with head as (select semel_outbox_head() as pos),
            flushed as (update semel_outbox_log set durable_pos = head.pos from head where durable_pos < head.pos)
            select pos, removed_pos from head, semel_outbox_log
            """;

    private static final String EVENTS = """
            select placed.pos, m.*
            from (select b.first_pos + s.n - 1 as pos, s.seq
                  from (select * from semel_outbox_batch where tenant = ? and last_pos > ? and last_pos <= ?
                        order by last_pos limit ?) as b,
                       unnest(b.seqs) with ordinality as s (seq, n)
                  where b.first_pos + s.n - 1 > ?
                  order by b.last_pos, s.n limit ?) as placed,
                 lateral (select * from semel_outbox_message where seq = placed.seq limit 1) as m
            order by placed.pos
            """;

    private static final String REMOVED = "select removed_pos from semel_outbox_log";

    private record Bounds(long removed, long head) {}

    private record Placed(long position, OutboxEvent event) {}

    private Feed() {}

    static Page<OutboxEvent> page(Sql sql, String tenant, int limit, @Nullable String cursor) {
        String list = "events of " + tenant;
        Long asked = cursor == null ? null : Cursor.decode(list, cursor, 1)[0];
        Sequencer.catchUp(sql);
        Bounds bounds = sql.first(HEAD, row -> new Bounds(row.getLong("removed_pos"), row.getLong("pos")))
                .orElseThrow();
        long after = asked == null ? bounds.removed() : asked;
        if (after > bounds.head()) {
            throw expired("The cursor lies beyond the newest event, so the database was restored from a backup.");
        }
        List<Placed> events = sql.list(
                EVENTS,
                row -> new Placed(row.getLong("pos"), OutboxEvent.read(row)),
                tenant,
                after,
                bounds.head(),
                limit,
                after,
                limit);
        // Asked after the events were read, since retention may have run meanwhile.
        if (asked != null && asked < sql.first(REMOVED, row -> row.getLong(1)).orElseThrow()) {
            throw expired("Retention has passed the cursor.");
        }
        long next = events.size() == limit ? events.get(limit - 1).position() : bounds.head();
        return new Page<>(events.stream().map(Placed::event).toList(), Cursor.encode(list, next));
    }

    private static OutboxException expired(String why) {
        return new OutboxException(
                OutboxException.Reason.CURSOR_EXPIRED, why + " Leave it out to start from the oldest event.");
    }
}
