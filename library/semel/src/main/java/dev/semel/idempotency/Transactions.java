package dev.semel.idempotency;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the engine needs from a transaction manager. The container supplies it; plain Java has {@link #NONE}. */
public interface Transactions {

    /** There is never a transaction. */
    Transactions NONE = new Transactions() {
        @Override
        public @Nullable Transaction current() {
            return null;
        }

        @Override
        public <T> T callOutside(Supplier<T> work) {
            return work.get();
        }
    };

    /** The calling thread's transaction: the same object for as long as that lasts. */
    @Nullable
    Transaction current();

    /** Runs work on this thread with its transaction, if any, suspended. */
    <T> T callOutside(Supplier<T> work);

    /** The same for work with no result. */
    default void outside(Runnable work) {
        callOutside(() -> {
            work.run();
            return true;
        });
    }

    /** One transaction. */
    interface Transaction {
        void setRollbackOnly();

        /**
         * Makes the fenced completion part of the commit, and reports the ending exactly once, on the thread that ends
         * the transaction. If this method throws, nothing is reported.
         */
        void completeAtCommit(IdempotencyContext context, String leaseId, Payload payload, Consumer<Ending> then);
    }

    /** How a transaction ended, for one completion in it. */
    enum Ending {
        COMMITTED,
        /** Rolled back for a reason that has nothing to do with this completion. */
        ROLLED_BACK,
        /** Rolled back because another lease had taken the key. */
        FENCED,
        /** Rolled back because the completion could not be written. */
        NOT_WRITTEN,
        /** The commit was sent, and no answer came. */
        UNKNOWN
    }
}
