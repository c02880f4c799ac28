package dev.semel.outbox.dispatch;

import dev.semel.internal.Database;
import dev.semel.internal.Settings;
import java.time.Duration;

/**
 * Removes the oldest messages, in the order of their positions, and stops at the first that is too young or that any
 * destination has still to receive.
 */
record Retention(Database database, Duration age, boolean withoutDestinations) {
    /** One statement, so that a node which freezes holds no lock that the feed needs. */
    private static final String REMOVE = """
            with needed as (
                select least(min(pos) + 1,
                             (select min(pos) from semel_outbox_delivery where open),
                             case when count(*) > 0 or ? then 9223372036854775807 else 0 end) as from_pos
                from semel_outbox_destination
                having pg_try_advisory_xact_lock(hashtext('semel'), hashtext('outbox retention'))),
            oldest as (
                select last_pos,
                       bool_and(newest_at < now() - make_interval(secs => ?)) over (order by last_pos) as expired
                from (select last_pos, newest_at from semel_outbox_batch
                      where last_pos < (select least(from_pos, removed_pos + 5000) from needed, semel_outbox_log)
                      order by last_pos) as done),
            cut as (select max(last_pos) as pos from oldest where expired),
            batches as (delete from semel_outbox_batch where last_pos <= (select pos from cut) returning seqs),
            messages as (delete from semel_outbox_message where seq = any (array(select unnest(seqs) from batches))),
            deliveries as (
                delete from semel_outbox_delivery
                where destination = any (array(select name from semel_outbox_destination))
                  and pos <= (select pos from cut))
            update semel_outbox_log set removed_pos = cut.pos from cut where cut.pos > removed_pos
            """;

    static Retention of(Database database, Settings settings) {
        String name = "semel.outbox.retention";
        Duration age = settings.duration(name, Duration.ofDays(30));
        if (age.toDays() > 365_000) {
            throw Settings.invalid(name, age.toString(), "at most a thousand years");
        }
        return new Retention(database, age, settings.flag("semel.outbox.retention-without-destinations", false));
    }

    /** Removes up to a few thousand messages, and says whether it removed any. */
    boolean pass() {
        return database.call(sql -> sql.update(REMOVE, withoutDestinations, age) > 0);
    }
}
