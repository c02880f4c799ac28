package dev.semel.audit;

import dev.semel.Cursor;
import dev.semel.Page;
import dev.semel.internal.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One page of a query, by keyset. Each combination of filters is a statement of its own, so it has its own plan. */
final class Search {
    private static final String BY_FILTER = """
            select * from semel_audit_entry
            where tenant = ? %1$s
            order by %2$s limit %3$s
            """;

    /** Hops through the index from one event type to the next, and merges the first page of each. */
    private static final String BY_TIME = """
            with recursive asked (tenant) as (values (? collate "C")),
            kind (name) as (
                select (select event_type from semel_audit_entry where tenant = asked.tenant
                        order by event_type limit 1)
                from asked
                union all
                select (select event_type from semel_audit_entry where tenant = asked.tenant and event_type > kind.name
                        order by event_type limit 1)
                from asked, kind where kind.name is not null)
            select * from semel_audit_entry
            where seq = any(array(
                select seq
                from asked, kind,
                     lateral (select occurred_at, seq from semel_audit_entry
                              where tenant = asked.tenant and event_type = kind.name %1$s
                              order by %2$s limit %3$s) as candidate
                order by %2$s limit %3$s))
            order by %2$s
            """;

    private Search() {}

    static Page<AuditEntry> page(Sql sql, AuditQuery query, int limit, @Nullable String cursor) {
        boolean backwards = query.isNewestFirst();
        String list = backwards ? "audit, newest first" : "audit";
        StringBuilder conditions = new StringBuilder();
        List<Object> arguments = new ArrayList<>(List.of(query.tenant()));
        query.filters().forEach((filter, value) -> {
            conditions.append(" and ").append(filter.condition);
            arguments.addAll(Collections.nCopies(filter.placeholders(), value));
        });
        if (cursor != null) {
            long[] after = Cursor.decode(list, cursor, 2);
            conditions.append(backwards ? " and (occurred_at, seq) < (?, ?)" : " and (occurred_at, seq) > (?, ?)");
            arguments.addAll(List.of(Micros.toInstant(after[0]), after[1]));
        }
        if (arguments.stream().anyMatch(value -> value instanceof String text && text.indexOf('\0') >= 0)) {
            // PostgreSQL refuses such text, and so holds none.
            return new Page<>(List.of(), null);
        }
        String statement = (query.filters().keySet().stream().anyMatch(Filter::leadsAnIndex) ? BY_FILTER : BY_TIME)
                .formatted(conditions, backwards ? "occurred_at desc, seq desc" : "occurred_at, seq", limit + 1);
        return Page.of(
                sql.list(statement, Search::read, arguments.toArray()),
                limit,
                last -> Cursor.encode(list, Micros.of(last.occurredAt()), last.seq()));
    }

    private static AuditEntry read(ResultSet row) throws SQLException {
        return new AuditEntry(
                row.getLong("seq"),
                row.getObject("id", UUID.class),
                row.getObject("command_id", UUID.class),
                Sql.instant(row, "occurred_at"),
                row.getString("tenant"),
                row.getString("actor"),
                row.getString("entity_type"),
                row.getString("entity_id"),
                row.getString("event_type"),
                row.getString("request_id"),
                row.getString("idempotency_key"),
                row.getString("result"),
                List.of((String[]) row.getArray("changed_fields").getArray()),
                row.getString("changed_values"));
    }
}
