package dev.semel.audit;

import dev.semel.internal.Container;
import dev.semel.internal.Journal;
import java.util.function.Supplier;

/** Work joins the thread's JTA transaction and its command, or gets a transaction of its own. */
record ContainerHost(Container container) implements Host {

    @Override
    public void record(Work work) {
        container.transactions().required(() -> {
            Journal journal = container.transactions().journal();
            journal.add(work.row(journal.command()));
            return true;
        });
    }

    @Override
    public <T> T apart(Supplier<T> work) {
        return container.transactions().callOutside(work);
    }
}
