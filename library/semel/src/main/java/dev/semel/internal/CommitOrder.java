package dev.semel.internal;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;

/**
 * Hands out each committed row of an append-only table once, however late it commits, at no cost to the writer. The
 * table needs an identity column {@code seq}, a row in {@code semel_commit_order} and a place in the view {@code semel_commit_order_row}. Of two rows, the one that
 * committed before the other was inserted comes first. Thread-safe.
 */
public record CommitOrder(String table) {
    private static final String NEXT = "select semel_commit_order_next(?, ?) as seqs";

    private static final String STATE = """
            select high,
                   array(select lower(gap) from unnest(gaps) as gap order by 1) as firsts,
                   array(select upper(gap) - 1 from unnest(gaps) as gap order by 1) as lasts
            from semel_commit_order where source = ?
            """;

    /** Consecutive values, both ends included, whose rows may yet commit. */
    public record Gap(long first, long last) {}

    /** How far the table has been read: everything up to {@code high} except the gaps, which ascend. */
    public record State(long high, List<Gap> gaps) {

        /** Also true of a value whose writer rolled back, once that is certain: it will never be handed out. */
        public boolean handedOut(long seq) {
            return seq <= high && gaps.stream().noneMatch(gap -> gap.first() <= seq && seq <= gap.last());
        }
    }

    /**
     * The {@code seq} values that have committed and were not handed out before, ascending. The hand-out commits or
     * rolls back with the caller's transaction, which must be READ COMMITTED; until it ends, other callers get an empty
     * answer at once. Writes nothing when nothing has happened.
     */
    public long[] next(Sql sql, int limit) {
        return sql.first(NEXT, row -> longs(row, "seqs"), table, limit).orElseThrow();
    }

    /** Reads the state as the caller's snapshot sees it, with no lock. */
    public State state(Sql sql) {
        return sql.first(STATE, CommitOrder::readState, table).orElseThrow();
    }

    /** Reads a {@code bigint[]} column that holds no null. */
    public static long[] longs(ResultSet row, String column) throws SQLException {
        return Arrays.stream((Long[]) row.getArray(column).getArray())
                .mapToLong(Long::longValue)
                .toArray();
    }

    private static State readState(ResultSet row) throws SQLException {
        long[] firsts = longs(row, "firsts");
        long[] lasts = longs(row, "lasts");
        Gap[] gaps = new Gap[firsts.length];
        Arrays.setAll(gaps, i -> new Gap(firsts[i], lasts[i]));
        return new State(row.getLong("high"), List.of(gaps));
    }
}
