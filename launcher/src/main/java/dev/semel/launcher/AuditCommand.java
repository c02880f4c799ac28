package dev.semel.launcher;

import dev.semel.SemelException;
import dev.semel.audit.AuditTrail;
import dev.semel.audit.ChainHead;
import dev.semel.audit.Verification;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "audit", description = "Works on the audit trail.", subcommands = AuditCommand.Verify.class)
final class AuditCommand {

    @Command(
            name = "verify",
            description = "Checks each tenant's entries against its hash chain. Exits with 3 if a chain is broken.")
    static final class Verify implements Callable<Integer> {
        private static final int BROKEN = 3;

        @Mixin
        DataDirectoryOption data;

        @Option(names = "--tenant", paramLabel = "NAME", description = "Only this tenant. Default: every one.")
        @Nullable
        String tenant;

        @Option(
                names = "--head",
                paramLabel = "HEAD",
                description = "A head of that tenant's chain, noted earlier, through which the chain must still pass.")
        @Nullable
        String head;

        @Override
        public Integer call() throws IOException {
            if (head != null && tenant == null) {
                throw new SemelException("--head needs --tenant, since each tenant has its own chain.");
            }
            ChainHead known = head == null ? null : ChainHead.parse(head);
            try (Database database = Database.open(data.open())) {
                AuditTrail trail = new AuditTrail(database.dataSource());
                List<String> tenants = trail.tenants();
                if (tenant != null && known == null && !tenants.contains(tenant)) {
                    throw new SemelException("The tenant " + tenant + " has no audit entries.");
                }
                if (tenant == null && tenants.isEmpty()) {
                    System.out.println("The audit trail is empty.");
                }
                boolean valid = true;
                for (String each : tenant == null ? tenants : List.of(tenant)) {
                    Verification found = known == null ? trail.verify(each) : trail.verify(each, known);
                    System.out.println(each.replaceAll("\\p{Cc}", "?") + ": " + describe(found));
                    valid &= found.valid();
                }
                return valid ? 0 : BROKEN;
            }
        }

        private static String describe(Verification found) {
            Verification.Break broken = found.firstBreak();
            if (broken != null) {
                return "BROKEN (" + broken.kind() + "). " + broken.message() + ".";
            }
            String removed = found.start().seal() == 0
                    ? ""
                    : ", seals up to " + found.start().seal() + " removed by retention";
            return "valid, " + found.sealedEntries() + " entries sealed, " + found.unsealedEntries() + " waiting"
                    + removed + ", head " + found.head();
        }
    }
}
