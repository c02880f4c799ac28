package dev.semel.internal;

import dev.semel.DatabaseException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.eclipse.persistence.internal.sessions.UnitOfWorkImpl;
import org.eclipse.persistence.sessions.JNDIConnector;
import org.eclipse.persistence.sessions.Session;
import org.eclipse.persistence.sessions.SessionEvent;
import org.eclipse.persistence.sessions.SessionEventAdapter;
import org.eclipse.persistence.sessions.factories.SessionManager;

/**
 * Makes JPA read on the transaction's connection once the transaction has one. Until its first write, EclipseLink would
 * borrow a second connection for each read. A joined command holds one from its claim on, so as many commands as the
 * pool has connections would all wait for each other.
 */
final class JoinedReads extends SessionEventAdapter implements AutoCloseable {
    private final JtaTransactions transactions;
    private final List<Session> units;

    /** Takes effect in the application's persistence units that use the library's pool. */
    JoinedReads(JtaTransactions transactions, Database database) {
        this.transactions = transactions;
        units = List.copyOf(SessionManager.getManager().getSessions().values()).stream()
                .filter(unit -> isOfThisApplication(unit) && sharesPool(unit, transactions, database))
                .toList();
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

    private static boolean isOfThisApplication(Session unit) {
        ClassLoader loader = unit.getDatasourcePlatform().getConversionManager().getLoader();
        return Stream.iterate(loader, Objects::nonNull, ClassLoader::getParent)
                .anyMatch(JoinedReads.class.getClassLoader()::equals);
    }

    /** A unit on another pool must stay out of the transaction, which has room for one resource that is not XA. */
    private static boolean sharesPool(Session unit, JtaTransactions transactions, Database ours) {
        AtomicBoolean shared = new AtomicBoolean();
        if (unit.hasExternalTransactionController() && unit.getLogin().getConnector() instanceof JNDIConnector theirs) {
            try {
                transactions.probe(
                        () -> shared.set(transactionId(ours) == transactionId(new Database(theirs.getDataSource()))));
            } catch (DatabaseException anotherPool) {
                return false;
            }
        }
        return shared.get();
    }

    private static long transactionId(Database database) {
        return database.call(sql -> sql.first("select txid_current()", row -> row.getLong(1)))
                .orElseThrow();
    }

    @Override
    public void close() {
        units.forEach(unit -> unit.getEventManager().removeListener(this));
    }
}
