package dev.semel.audit;

import static dev.semel.audit.Trail.AUDIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.semel.audit.Verification.Break;
import dev.semel.audit.Verification.Kind;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RetentionTest {
    private final Trail trail = new Trail();
    private final Retention retention = new Retention(Trail.DATABASE, Duration.ofDays(30));

    @Test
    void oldSealsGoWithTheirEntriesAndTheRestStillVerifies() {
        trail.addAndSeal(2);
        ChainHead first = trail.verify().head();
        trail.addAndSeal(2);
        ChainHead second = trail.verify().head();
        List<Long> kept = trail.addAndSeal(3);
        ChainHead third = trail.verify().head();
        age("number <= 2");

        assertThat(retention.pass()).isTrue();
        assertThat(retention.pass()).isFalse();
        Trail.seal();

        assertThat(trail.entries().subList(0, 3)).extracting(AuditEntry::seq).isEqualTo(kept);
        assertThat(trail.entries()).hasSize(4).last().satisfies(removal -> {
            assertThat(removal.eventType()).isEqualTo("AUDIT_ENTRIES_REMOVED");
            assertThat(removal.actor()).isEqualTo("semel:retention");
        });
        Verification found = AUDIT.verify(trail.tenant, third);
        assertThat(found.valid()).isTrue();
        assertThat(found.start()).isEqualTo(second);
        assertThat(found.sealedEntries()).isEqualTo(4);
        assertThat(IndependentVerifier.head(trail.tenant))
                .isEqualTo(found.head().toString());
        assertThat(AUDIT.verify(trail.tenant, second).valid()).isTrue();
        assertThat(AUDIT.verify(trail.tenant, first).firstBreak()).isEqualTo(new Break(Kind.HEAD_EXPIRED, 1L, null));
    }

    @Test
    void aChainWhoseEverySealExpiredGoesOnFromWhereItWas() {
        for (int round = 1; round <= 2; round++) {
            trail.addAndSeal(2);
            ChainHead last = trail.verify().head();
            age("true");

            retention.pass();
            assertThat(AUDIT.verify(trail.tenant, last).valid()).isTrue();
            Trail.seal();

            assertThat(AUDIT.verify(trail.tenant, last).valid()).isTrue();
            assertThat(trail.verify().head().seal()).isEqualTo(last.seal() + 1);
            assertThat(trail.entries()).hasSize(1);
        }
    }

    @Test
    void anOldSealBehindAYoungOneAndUnsealedEntriesStay() {
        trail.addAndSeal(1);
        trail.addAndSeal(1);
        trail.addAndSeal(1);
        trail.add(1);
        age("number <> 2");

        retention.pass();

        assertThat(trail.verify().start().seal()).isEqualTo(1);
        assertThat(trail.entries()).filteredOn("eventType", "INVOICE_PAID").hasSize(3);
    }

    @Test
    void theTablesAreAppendOnlyAgainOnceRetentionHasCommitted() {
        trail.addAndSeal(1);
        age("true");
        retention.pass();

        assertThatThrownBy(() -> Trail.DATABASE.call(sql -> sql.update("delete from semel_audit_entry")))
                .cause()
                .hasMessageContaining("is append-only");
    }

    private void age(String which) {
        trail.tamper("update semel_audit_seal set sealed_at = now() - interval '31 days' where tenant = :tenant and "
                + which);
    }
}
