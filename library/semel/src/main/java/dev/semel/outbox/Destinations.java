package dev.semel.outbox;

import dev.semel.internal.Sql;
import dev.semel.outbox.OutboxException.Reason;
import dev.semel.outbox.dispatch.Sequencer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The destinations that the database knows, whichever nodes serve them. */
final class Destinations {
    /** Reads a backlog's messages only where a filter on type needs them; otherwise it adds up the batches. */
    private static final String STATES = """
            with q as not materialized (select ?::text as tenant)
            select dest.name, dest.paused, dest.seen_at > now() - interval '2 minutes' as configured,
                   coalesce(ahead.size, 0) + behind.pending as backlog, behind.dead,
                   date_part('epoch', now() - least(
                       (select occurred_at from semel_outbox_message where seq = behind.first_seq),
                       (select m.occurred_at
                        from semel_outbox_batch as b,
                             unnest(b.seqs[greatest(1, dest.pos - b.first_pos + 2):]) as taken (seq),
                             lateral (select * from semel_outbox_message where seq = taken.seq limit 1) as m
                        where b.last_pos = ahead.first_batch and semel_outbox_takes(s.types, null, m.type, null)
                        order by taken.seq limit 1))) as oldest_age
            from q, semel_outbox_destination as dest,
                 lateral (select * from semel_outbox_subscription where destination = dest.name
                          order by after_pos desc limit 1) as s,
                 lateral (select count(*) filter (where status = 'PENDING') as pending,
                                 count(*) filter (where status = 'DEAD') as dead,
                                 min(seq) filter (where status = 'PENDING') as first_seq
                          from semel_outbox_delivery
                          where open and queue > dest.name || ':' and queue < dest.name || ';'
                            and (q.tenant is null or tenant = q.tenant)) as behind,
                 lateral (select sum(size) as size, min(last_pos) filter (where size > 0) as first_batch
                          from (select b.last_pos,
                                       case when s.types is null then b.last_pos - greatest(b.first_pos - 1, dest.pos)
                                       else (select count(*) from semel_outbox_message
                                             where seq = any (b.seqs[greatest(1, dest.pos - b.first_pos + 2):])
                                               and type like any (s.types)) end as size
                                from semel_outbox_batch as b
                                where b.last_pos > dest.pos and (q.tenant is null or b.tenant = q.tenant)
                                  and (s.tenants is null or b.tenant = any (s.tenants))
                                offset 0) as batch) as ahead
            where q.tenant is null or s.tenants is null or q.tenant = any (s.tenants) or behind.pending + behind.dead > 0
            order by dest.name
            """;

    private static final String SET_PAUSED =
            "update semel_outbox_destination set paused = ?, resting_until = '-infinity' where name = ?";

    private static final String FORGET = """
            with gone as (
                delete from semel_outbox_destination where name = ? and seen_at <= now() - interval '2 minutes'
                returning name)
            select exists (select from gone) from semel_outbox_destination where name = ?
            """;

    private Destinations() {}

    static List<DestinationState> states(Sql sql, @Nullable String tenant) {
        Sequencer.catchUp(sql);
        return sql.list(STATES, Destinations::state, tenant);
    }

    static boolean setPaused(Sql sql, String name, boolean paused) {
        if (sql.update(SET_PAUSED, paused, name) == 0) {
            throw unknown(name);
        }
        return true;
    }

    static boolean forget(Sql sql, String name) {
        if (!sql.first(FORGET, row -> row.getBoolean(1), name, name).orElseThrow(() -> unknown(name))) {
            throw new OutboxException(
                    Reason.WRONG_STATE,
                    "A node had " + name + " in its configuration within the last two minutes; remove it there first");
        }
        return true;
    }

    private static OutboxException unknown(String name) {
        return new OutboxException(Reason.NOT_FOUND, "There is no destination named " + name);
    }

    private static DestinationState state(ResultSet row) throws SQLException {
        return new DestinationState(
                row.getString("name"),
                row.getBoolean("paused"),
                row.getBoolean("configured"),
                row.getLong("backlog"),
                Duration.ofMillis(Math.max(0, Math.round(row.getDouble("oldest_age") * 1000))),
                row.getLong("dead"));
    }
}
