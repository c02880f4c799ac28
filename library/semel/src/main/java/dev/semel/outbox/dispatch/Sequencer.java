package dev.semel.outbox.dispatch;

import dev.semel.internal.Sql;

/** Gives committed messages their positions. Any node may, on a connection that commits each statement by itself. */
public final class Sequencer {
    /** How many messages one call of {@code semel_outbox_sequence} places at most. */
    static final int AT_ONCE = 1000;

    private static final String SEQUENCE = "select semel_outbox_sequence()";

    private Sequencer() {}

    /** Places some messages, and says whether more may wait. */
    static boolean pass(Sql sql) {
        return sql.first(SEQUENCE, row -> row.getInt(1)).orElseThrow() == AT_ONCE;
    }

    /** Places everything that has committed. That is a second's worth at most while any node runs. */
    public static void catchUp(Sql sql) {
        boolean more = true;
        while (more) {
            more = pass(sql);
        }
    }
}
