package dev.semel.it.service.listeners;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.semel.idempotency.KeyReusedException;
import dev.semel.idempotency.Lease;
import dev.semel.it.harness.Service;
import dev.semel.it.service.listeners.Script.Call;
import jakarta.annotation.Resource;
import jakarta.inject.Inject;
import jakarta.transaction.RollbackException;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.UserTransaction;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The listeners' contract in joined mode, for each way in which a command can get its transaction. */
abstract class ListenerRules {
    private static final ThreadLocal<String> BOUND = new ThreadLocal<>();

    /** More than the pool holds. */
    private static final int MANY = 70;

    private final Script script = new Script();

    @Resource(lookup = "java:app/jdbc/semel")
    DataSource source;

    @Resource(lookup = "java:comp/TransactionSynchronizationRegistry")
    TransactionSynchronizationRegistry transactions;

    @Inject
    UserTransaction transaction;

    abstract Commands commands();

    @BeforeEach
    void createTable() {
        Service.sql().rows("create table if not exists test_effect (name text)");
    }

    @Test
    void listenersAreFoundCalledByPriorityOnTheCallingThreadAndGivenOneLeaseId() throws Exception {
        script.at("first.onAcquired", () -> BOUND.set("bound"));
        script.at("first.onCompleted", BOUND::remove);

        String seen =
                run(() -> BOUND.get() + " " + Lease.current().orElseThrow().id());

        assertThat(script.calls())
                .extracting(call -> call.listener() + "." + call.callback())
                .containsExactly(
                        "first.onAcquired",
                        "ejb.onAcquired",
                        "second.onAcquired",
                        "first.onCompleted",
                        "ejb.onCompleted",
                        "second.onCompleted");
        assertThat(script.calls()).extracting(Call::thread).containsOnly(Thread.currentThread());
        assertThat(script.calls()).extracting(call -> "bound " + call.detail()).containsOnly(seen);
        assertThat(BOUND.get()).isNull();
    }

    @Test
    void anActionThatThrowsFailsOnceInPhaseActionAndItsWorkIsUndone() throws Exception {
        IOException checked = new IOException("forced");

        assertThatThrownBy(() -> run(() -> {
                    effect();
                    throw checked;
                }))
                .isSameAs(checked);

        assertCallbacks("onAcquired", "onFailed(ACTION)");
        assertThat(effects()).isZero();
        assertThat(run(this::effect)).isEqualTo("done");
        assertThat(effects()).isOne();
    }

    @Test
    void duplicatesTakeNoLeaseAndAMismatchFiresNothing() throws Exception {
        script.at("second.onAcquired", () -> catchThrowable(() -> run(this::effect)));
        run(() -> "first");

        assertThat(run(() -> "second")).isEqualTo("first");
        assertThatThrownBy(() -> commands().run(script.request("another"), this::effect))
                .isInstanceOf(KeyReusedException.class);

        assertThat(script.callbacksOf("first"))
                .containsExactly("onAcquired", "onInFlight", "onCompleted", "onDuplicate");
        assertThat(script.calls()).last().extracting(Call::detail).asString().contains("first");
        assertThat(effects()).isZero();
    }

    @Test
    void onCompletedWaitsForTheSurroundingCommitAndThenSeesTheResult() throws Exception {
        List<Object> seen = new ArrayList<>();
        script.at("first.onCompleted", () -> seen.addAll(recordStatus()));
        transaction.begin();
        run(this::effect);
        List<String> beforeCommit = script.callbacksOf("first");

        transaction.commit();

        assertThat(beforeCommit).containsExactly("onAcquired");
        assertCallbacks("onAcquired", "onCompleted");
        assertThat(seen).containsExactly("COMPLETED");
    }

    @Test
    void aSurroundingRollbackFailsInPhaseRollbackAndFreesTheKey() throws Exception {
        transaction.begin();
        run(this::effect);
        transaction.rollback();

        assertCallbacks("onAcquired", "onFailed(ROLLBACK)");
        assertThat(recordStatus()).isEmpty();
        assertThat(effects()).isZero();
    }

    @Test
    void anActionThatMarksTheTransactionForRollbackGivesItsCallerNoResult() {
        assertThatThrownBy(() -> run(() -> {
                    transactions.setRollbackOnly();
                    return "never held";
                }))
                .hasMessageContaining("marked for rollback");

        assertCallbacks("onAcquired", "onFailed(ROLLBACK)");
    }

    @Test
    void anSqlErrorThatTheActionSwallowedNeverCompletes() {
        assertThatThrownBy(() -> run(() -> {
                    effect();
                    return String.valueOf(catchThrowable(() -> execute("select 1 / 0")));
                }))
                .hasStackTraceContaining("current transaction is aborted");

        assertCallbacks("onAcquired", "onFailed(COMPLETION)");
        assertThat(recordStatus()).isEmpty();
        assertThat(effects()).isZero();
    }

    @Test
    void anSqlErrorThatTheCallerSwallowedAfterTheActionNeverCompletes() throws Exception {
        transaction.begin();
        run(this::effect);
        catchThrowable(() -> execute("select 1 / 0"));

        assertThatThrownBy(transaction::commit).isInstanceOf(RollbackException.class);

        assertCallbacks("onAcquired", "onFailed(COMPLETION)");
        assertThat(effects()).isZero();
    }

    @Test
    void aListenerThatThrowsIsLoggedWithoutTheKeyAndChangesNothing() throws Exception {
        String marker = UUID.randomUUID().toString();
        for (String point : List.of("first.onAcquired", "ejb.onAcquired", "ejb.onCompleted", "first.onDuplicate")) {
            script.at(point, () -> {
                throw new IllegalStateException(marker + " " + point);
            });
        }

        assertThat(List.of(run(this::effect), run(this::effect))).containsOnly("done");

        assertThat(script.callbacksOf("second")).containsExactly("onAcquired", "onCompleted", "onDuplicate");
        assertThat(effects()).isOne();
        await().until(() -> Service.log().contains(marker + " first.onDuplicate"));
        assertThat(Service.log())
                .containsPattern(
                        "WARNING .*Listener .*Top.* failed in onAcquired for .*test\\.(ejb|bean).*\\R.*" + marker)
                .containsPattern("WARNING .*Listener .* failed in onCompleted .*\\R.*" + marker + " ejb")
                .doesNotContain(script.key());
    }

    @Test
    void aListenerThatThrowsDoesNotReplaceTheActionsException() {
        IOException original = new IOException("forced");
        script.at("ejb.onFailed(ACTION)", () -> {
            throw new IllegalStateException("forced");
        });

        assertThatThrownBy(() -> run(() -> {
                    throw original;
                }))
                .isSameAs(original);

        assertCallbacks("onAcquired", "onFailed(ACTION)");
    }

    @Test
    void aListenerWhoseOwnSqlFailsDoesNotHarmTheCommand() throws Exception {
        for (String point : List.of("first.onAcquired", "ejb.onAcquired", "first.onCompleted", "ejb.onCompleted")) {
            script.at(point, () -> execute("select 1 / 0"));
        }

        assertThat(run(this::effect)).isEqualTo("done");

        assertCallbacks("onAcquired", "onCompleted");
        assertThat(effects()).isOne();
    }

    @Test
    void whatAListenerWritesOutlivesTheCommandsRollback() throws Exception {
        for (String listener : List.of("first", "ejb")) {
            script.at(listener + ".onAcquired", this::effect);
            script.at(listener + ".onFailed(ROLLBACK)", this::effect);
        }

        transaction.begin();
        run(this::effect);
        transaction.rollback();

        assertThat(effects()).isEqualTo(4);
    }

    @Test
    void whatAListenerWritesAfterTheCommitIsKept() throws Exception {
        script.at("first.onCompleted", this::effect);
        script.at("ejb.onCompleted", this::effect);

        run(this::effect);

        assertThat(effects()).isEqualTo(3);
    }

    @Test
    void anErrorBeforeTheActionReachesTheCallerOnceTheLeaseIsSettled() {
        Error error = throwErrorAt(script, "first.onAcquired");

        assertReachesCaller(error, catchThrowable(() -> run(this::effect)));

        assertCallbacks("onAcquired", "onFailed(ACTION)");
        assertThat(recordStatus()).isEmpty();
        assertThat(effects()).isZero();
    }

    @Test
    void anErrorAfterTheCommitReachesTheCallerAndLeaksNoConnectionHoweverOften() throws Exception {
        for (int i = 0; i < MANY; i++) {
            Script each = new Script();
            Error error = throwErrorAt(each, "first.onCompleted");

            assertReachesCaller(error, catchThrowable(() -> commands().run(each.request("a"), this::effect)));

            assertThat(each.callbacksOf("second")).containsExactly("onAcquired", "onCompleted");
            assertThat(transactions.getTransactionKey()).isNull();
            assertThat(commands().run(each.request("a"), () -> "again")).isEqualTo("done");
        }
        assertThat(effects()).isEqualTo(MANY);
    }

    @Test
    void anErrorAfterARollbackReachesTheCallerAndLeaksNoConnectionHoweverOften() throws Exception {
        Error error = throwErrorAt(script, "first.onFailed(ROLLBACK)");
        for (int i = 0; i < MANY; i++) {
            transaction.begin();
            run(this::effect);

            assertReachesCaller(error, catchThrowable(transaction::rollback));

            assertThat(transactions.getTransactionKey()).isNull();
        }
        assertThat(script.callbacksOf("second")).hasSize(2 * MANY);
        assertThat(effects()).isZero();
    }

    private static Error throwErrorAt(Script script, String point) {
        Error error = new Error("forced");
        error.setStackTrace(new StackTraceElement[0]);
        script.at(point, () -> {
            throw error;
        });
        return error;
    }

    /** An EJB container wraps whatever leaves a bean. */
    private static void assertReachesCaller(Error error, Throwable caught) {
        assertThat(Stream.iterate(caught, cause -> cause != null, Throwable::getCause))
                .contains(error);
    }

    private void assertCallbacks(String... expected) {
        for (String listener : List.of("first", "ejb", "second")) {
            assertThat(script.callbacksOf(listener)).as(listener).containsExactly(expected);
        }
    }

    private String run(Callable<String> action) throws Exception {
        return commands().run(script.request("a"), action);
    }

    private String effect() {
        execute("insert into test_effect values ('" + script.key() + "')");
        return "done";
    }

    private long effects() {
        return Service.sql().count("select count(*) from test_effect where name = ?", script.key());
    }

    private List<Object> recordStatus() {
        return Service.sql()
                .column("select status from semel_idempotency_record where idempotency_key = ?", script.key());
    }

    private void execute(String sql) {
        try (Connection connection = source.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
