package dev.semel.it.service.orders;

import dev.semel.it.harness.Service;
import dev.semel.it.harness.Sql;
import dev.semel.it.harness.Token;

/** All that a tenant's commands have committed. Each command that takes effect adds one to each count. */
record Effects(long orderVersions, long records, long auditEntries, long messages) {

    static Effects ofCommands(long count) {
        return new Effects(count, count, count, count);
    }

    static Effects of(Token token) {
        Sql sql = Service.sql();
        String tenant = token.tenant();
        return new Effects(
                sql.count("select coalesce(sum(version), 0) from purchase_order where tenant = ?", tenant),
                sql.count("select count(*) from semel_idempotency_record where tenant = ?", tenant),
                sql.count("select count(*) from semel_audit_entry where tenant = ?", tenant),
                sql.count("select count(*) from semel_outbox_message where tenant = ?", tenant));
    }
}
