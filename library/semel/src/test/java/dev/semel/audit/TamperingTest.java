package dev.semel.audit;

import static dev.semel.audit.Trail.AUDIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.semel.audit.Verification.Break;
import dev.semel.audit.Verification.Kind;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test starts from a chain of three seals with three entries each. */
class TamperingTest {
    private final Trail trail = new Trail();
    private final List<Long> first = trail.addAndSeal(3);
    private final List<Long> second = trail.addAndSeal(3);
    private final List<Long> third = trail.addAndSeal(3);
    private final ChainHead head = trail.verify().head();
    private final long victim = second.get(1);

    @Test
    void anUntouchedChainIsValidAndPassesThroughItsEarlierHeads() {
        trail.addAndSeal(1);
        trail.add(2);

        Verification found = AUDIT.verify(trail.tenant, head);

        assertThat(found.valid()).isTrue();
        assertThat(found.sealedEntries()).isEqualTo(10);
        assertThat(found.unsealedEntries()).isEqualTo(2);
        assertThat(found.head().seal()).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "update semel_audit_entry set actor = 'eve'",
                "delete from semel_audit_entry",
                "truncate semel_audit_entry",
                "update semel_audit_seal set number = number",
                "delete from semel_audit_seal",
                "truncate semel_audit_seal",
                "set session_replication_role = replica; delete from semel_audit_entry",
                "set semel.audit_retention = on; update semel_audit_entry set actor = 'eve'"
            })
    void theDatabaseRefusesAnythingButAnInsertEvenFromTheOwner(String statement) {
        assertThatThrownBy(() -> Trail.SERVER.execute(statement)).cause().hasMessageContaining("is append-only");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id = gen_random_uuid()",
                "command_id = null",
                "occurred_at = occurred_at + interval '1 microsecond'",
                "occurred_at = 'infinity'",
                "tenant = 'another', actor = 'moved'",
                "actor = 'zoe'",
                "entity_type = 'Invoicei', entity_id = 'nvoice-2'",
                "entity_id = 'invoice-9'",
                "event_type = 'INVOICE_VOIDED'",
                "request_id = ''",
                "idempotency_key = null",
                "result = 'FAILURE'",
                "changed_fields = '{status}'",
                "changed_fields = '{{status,null}}'",
                "changed_values = '{\"n\":3}'"
            })
    void anEditOfAnyColumnIsTracedToItsEntry(String change) {
        trail.tamper("update semel_audit_entry set " + change + " where seq = " + victim);

        Verification found = trail.verify();

        assertThat(found.firstBreak()).isEqualTo(new Break(Kind.ENTRY_CHANGED, 2L, victim));
        assertThat(found.sealedEntries()).isEqualTo(3);
        assertThat(found.head().seal()).isEqualTo(1);
    }

    @Test
    void aDeletedEntryIsNamed() {
        trail.tamper("delete from semel_audit_entry where seq = " + victim);

        assertThat(trail.verify().firstBreak()).isEqualTo(new Break(Kind.ENTRY_DELETED, 2L, victim));
        assertThat(trail.verify().firstBreak().message()).isEqualTo("Entry " + victim + " of seal 2 is gone");
    }

    @Test
    void anEntryInsertedIntoThePastIsNamed() {
        long unused = Trail.DATABASE.call(
                sql -> sql.first("select nextval('semel_audit_entry_seq_seq')", row -> row.getLong(1))
                        .orElseThrow());
        trail.addAndSeal(1);
        Trail.seal();

        trail.tamper(copy(victim, unused));
        Trail.seal();

        assertThat(trail.verify().firstBreak()).isEqualTo(new Break(Kind.ENTRY_INSERTED, null, unused));
        assertThatThrownBy(() -> IndependentVerifier.head(trail.tenant)).hasMessage("an entry without a seal");
    }

    @Test
    void twoEntriesThatSwapPlacesAreFound() {
        long other = third.get(0);
        trail.tamper("""
                create temporary table swapped on commit drop as select * from semel_audit_entry where seq in (%1$d, %2$d);
                update swapped set seq = %1$d + %2$d - seq;
                delete from semel_audit_entry where seq in (%1$d, %2$d);
                insert into semel_audit_entry overriding system value select * from swapped
                """.formatted(victim, other));

        assertThat(trail.verify().firstBreak()).isEqualTo(new Break(Kind.ENTRY_CHANGED, 2L, victim));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "seqs = seqs[1:2], digests = substring(digests for 64)",
                "seqs = array[seqs[2], seqs[1], seqs[3]]",
                "seqs = '{{1,null}}'",
                "digests = ''",
                "sealed_at = sealed_at - interval '1 year'",
                "sealed_at = '-infinity'",
                "hash = 'x'"
            })
    void anEditedSealIsNamed(String change) {
        trail.tamper("update semel_audit_seal set " + change + " where tenant = :tenant and number = 2");

        assertThat(trail.verify().firstBreak()).isEqualTo(new Break(Kind.SEAL_CHANGED, 2L, null));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void aSealDeletedWithItsEntriesIsNamed(long number) {
        deleteSealAndEntries(number);

        assertThat(trail.verify().firstBreak()).isEqualTo(new Break(Kind.SEAL_DELETED, number, null));
    }

    @Test
    void deletingTheLastSealLeavesItsEntriesUncovered() {
        trail.tamper("delete from semel_audit_seal where tenant = :tenant and number = 3");

        assertThat(trail.verify().firstBreak()).isEqualTo(new Break(Kind.ENTRY_INSERTED, null, third.get(0)));
    }

    @Test
    void onlyAnOutsideHeadExposesATruncatedChain() {
        deleteSealAndEntries(3);

        assertThat(trail.verify().valid()).isTrue();
        assertThat(AUDIT.verify(trail.tenant, head).firstBreak()).isEqualTo(new Break(Kind.CHAIN_TRUNCATED, 3L, null));
    }

    @Test
    void onlyAnOutsideHeadExposesAChainThatWasSealedAnew() {
        deleteSealAndEntries(2);
        deleteSealAndEntries(3);
        trail.addAndSeal(3);
        trail.addAndSeal(3);

        assertThat(trail.verify().valid()).isTrue();
        assertThat(AUDIT.verify(trail.tenant, head).firstBreak()).isEqualTo(new Break(Kind.CHAIN_REWRITTEN, 3L, null));
    }

    @Test
    void oneTenantsBreakLeavesAnothersChainValid() {
        Trail neighbour = new Trail();
        neighbour.addAndSeal(2);

        trail.tamper("delete from semel_audit_entry where seq = " + first.get(0));

        assertThat(trail.verify().valid()).isFalse();
        assertThat(neighbour.verify().valid()).isTrue();
        assertThat(AUDIT.tenants()).contains(trail.tenant, neighbour.tenant).doesNotHaveDuplicates();
    }

    private void deleteSealAndEntries(long number) {
        trail.tamper("""
                with gone as (delete from semel_audit_seal where tenant = :tenant and number = %d returning seqs)
                delete from semel_audit_entry where seq in (select unnest(seqs) from gone)
                """.formatted(number));
    }

    private static String copy(long from, long to) {
        return """
                create temporary table forged on commit drop as select * from semel_audit_entry where seq = %d;
                update forged set seq = %d, id = gen_random_uuid();
                insert into semel_audit_entry overriding system value select * from forged
                """.formatted(from, to);
    }
}
