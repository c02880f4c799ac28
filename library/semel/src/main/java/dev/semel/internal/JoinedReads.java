package dev.semel.internal;

import java.util.List;
import org.eclipse.persistence.internal.sessions.UnitOfWorkImpl;
import org.eclipse.persistence.sessions.Session;
import org.eclipse.persistence.sessions.SessionEvent;
import org.eclipse.persistence.sessions.SessionEventAdapter;

/**
 * Makes JPA read on the transaction's connection once the transaction has one. Until its first write, EclipseLink would
 * borrow a second connection for each read. A joined command holds one from its claim on, so as many commands as the
 * pool has connections would all wait for each other.
 */
final class JoinedReads extends SessionEventAdapter implements AutoCloseable {
    private final JtaTransactions transactions;
    private final List<Session> units;

    JoinedReads(JtaTransactions transactions, List<Session> units) {
        this.transactions = transactions;
        this.units = units;
        units.forEach(unit -> unit.getEventManager().addListener(this));
    }

    @Override
    public void preExecuteQuery(SessionEvent event) {
        if (event.getSession() instanceof UnitOfWorkImpl work
                && work.isSynchronized()
                && !work.isInTransaction()
                && transactions.isActive()
                && transactions.holdsConnection()) {
            work.beginEarlyTransaction();
        }
    }

    @Override
    public void close() {
        units.forEach(unit -> unit.getEventManager().removeListener(this));
    }
}
