package dev.semel.audit;

import dev.semel.Caller;
import dev.semel.Origin;
import dev.semel.internal.Database;
import java.util.function.Supplier;

/** What {@link AuditTrail} does one way in a container and another in plain Java. */
interface Host {

    /** Records work for the thread's origin. */
    void record(Work work);

    /** Runs work that begins a JDBC transaction of its own. */
    <T> T apart(Supplier<T> work);

    /** Plain Java. */
    record Plain(Database database) implements Host {
        @Override
        public void record(Work work) {
            Origin origin = Origin.bound().orElse(Origin.of(Caller.SYSTEM));
            database.call(sql -> work.insert(sql, origin));
        }

        @Override
        public <T> T apart(Supplier<T> work) {
            return work.get();
        }
    }
}
