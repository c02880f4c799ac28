package dev.semel.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.it.faults.Checker.Kind;
import dev.semel.it.faults.Checker.Violation;
import dev.semel.it.faults.Command.Reply;
import dev.semel.it.faults.Evidence.Chain;
import dev.semel.it.faults.Evidence.Entry;
import dev.semel.it.faults.Evidence.Event;
import dev.semel.it.faults.Evidence.Result;
import dev.semel.it.faults.Evidence.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each test spoils a sound history, in which an order is created and submitted and one command is refused. */
class CheckerTest {
    private static final Reply CREATED = new Reply(201, "order", "a draft");
    private static final Reply SUBMITTED = new Reply(200, "order", "submitted");

    private final List<Command> commands = new ArrayList<>();
    private final List<Result> results = new ArrayList<>();
    private final List<Row> rows = new ArrayList<>();
    private final List<Entry> entries = new ArrayList<>();
    private final List<Event> events = new ArrayList<>();
    private final List<String> accepted = new ArrayList<>();
    private final List<String> feed = new ArrayList<>();
    private boolean chainValid = true;
    private int unsealed;

    @BeforeEach
    void soundHistory() {
        commands.add(new Command("create", 201, List.of(CREATED, CREATED)));
        commands.add(new Command("submit", 200, List.of(SUBMITTED)));
        commands.add(new Command("stale", 412, List.of(new Reply(412, "", "stale"))));
        results.addAll(List.of(new Result("create", "run of e1"), new Result("submit", "run of e2")));
        rows.add(new Row("order", "create", 2));
        raise("create", "e1", "order", 1);
        raise("submit", "e2", "order", 2);
    }

    @Test
    void aSoundHistoryPassesAlsoWithALateRepeatAtTheReceiver() {
        accepted.add("e1");

        assertFinds();
    }

    @Test
    void aCommandWhoseClientGaveUpMayHaveRunOrNot() {
        commands.set(1, new Command("submit", 200, List.of()));
        commands.add(new Command("never arrived", 201, List.of()));

        assertFinds();
    }

    @Test
    void aRetryThatIsRefusedBecauseItRanAgainIsAWrongAnswer() {
        commands.set(1, new Command("submit", 200, List.of(new Reply(409, "", "wrong state"))));

        assertFinds(Kind.WRONG_ANSWER);
    }

    @Test
    void aReplayWithOtherContentIsFound() {
        commands.set(0, new Command("create", 201, List.of(CREATED, new Reply(201, "order", "submitted"))));

        assertFinds(Kind.ANSWERS_DIFFER);
    }

    @Test
    void anAcknowledgedCommandWithoutEffectIsLost() {
        commands.add(new Command("approve", 200, List.of(SUBMITTED)));

        assertFinds(Kind.LOST);
    }

    @Test
    void anAcknowledgedOrderInWhosePlaceAnotherExistsIsLost() {
        commands.set(0, new Command("create", 201, List.of(new Reply(201, "vanished", "a draft"))));

        assertFinds(Kind.LOST);
    }

    @Test
    void aSecondOrderUnderOneKeyIsDoubled() {
        rows.add(new Row("twin", "create", 1));
        raise("create", "e3", "twin", 1);

        assertFinds(Kind.DOUBLED);
    }

    @Test
    void aSecondChangeUnderOneKeyIsDoubled() {
        rows.set(0, new Row("order", "create", 3));
        raise("submit", "e3", "order", 3);

        assertFinds(Kind.DOUBLED);
    }

    @Test
    void anEffectWithoutItsResultIsTorn() {
        results.remove(1);

        assertFinds(Kind.TORN);
    }

    @Test
    void aResultFromAnotherExecutionThanTheEffectIsTorn() {
        results.set(1, new Result("submit", "a stale holder's run"));

        assertFinds(Kind.TORN);
    }

    @Test
    void aChangeOfTheRowThatNoEventTellsOfIsTorn() {
        rows.set(0, new Row("order", "create", 3));

        assertFinds(Kind.TORN);
    }

    @Test
    void eventsWithoutTheirRowAreTorn() {
        rows.clear();

        assertFinds(Kind.TORN);
    }

    @Test
    void aResultOfARefusedCommandIsAGhost() {
        results.add(new Result("stale", "its run"));

        assertFinds(Kind.GHOST);
    }

    @Test
    void anOrderThatNobodyAskedForIsAGhost() {
        rows.add(new Row("stray", "unknown", 1));
        raise("unknown", "e3", "stray", 1);

        assertFinds(Kind.GHOST);
    }

    @Test
    void anArrivalThatNeverCommittedIsAGhost() {
        accepted.add("rolled back");

        assertFinds(Kind.GHOST);
    }

    @Test
    void anEventWithoutItsAuditEntryIsFound() {
        entries.remove(1);

        assertFinds(Kind.AUDIT_MISMATCH, Kind.TORN);
    }

    @Test
    void anEventWithTwoAuditEntriesIsFound() {
        entries.add(entries.get(1));

        assertFinds(Kind.AUDIT_MISMATCH, Kind.DOUBLED);
    }

    @Test
    void anAuditEntryWithoutItsEventIsFound() {
        events.remove(1);
        accepted.remove(1);
        feed.remove(1);

        assertFinds(Kind.AUDIT_MISMATCH, Kind.TORN);
    }

    @Test
    void anEventThatNeverArrivedIsFound() {
        accepted.remove(1);

        assertFinds(Kind.UNDELIVERED);
    }

    @Test
    void anEventThatOvertookItsPredecessorIsFound() {
        Collections.reverse(accepted);

        assertFinds(Kind.OUT_OF_ORDER);
    }

    @Test
    void aFeedThatSkipsIsFound() {
        feed.remove(1);

        assertFinds(Kind.FEED_WRONG);
    }

    @Test
    void aFeedThatRepeatsIsFound() {
        feed.add("e2");

        assertFinds(Kind.FEED_WRONG);
    }

    @Test
    void anInvalidChainIsFound() {
        chainValid = false;

        assertFinds(Kind.CHAIN_BROKEN);
    }

    @Test
    void aValidChainThatLeavesAnEntryOutIsFound() {
        unsealed = 1;

        assertFinds(Kind.CHAIN_BROKEN);
    }

    private void raise(String key, String event, String aggregate, int number) {
        entries.add(new Entry(event, key, "run of " + event, aggregate));
        events.add(new Event(event, "run of " + event, aggregate, number));
        accepted.add(event);
        feed.add(event);
    }

    private void assertFinds(Kind... kinds) {
        List<Chain> chains = List.of(new Chain("acme", chainValid, entries.size() - unsealed));
        List<Violation> found =
                Checker.check(new Evidence(commands, results, rows, entries, events, accepted, feed, chains));

        assertThat(found.stream().map(Violation::kind).distinct())
                .as("%s", found)
                .containsExactlyInAnyOrder(kinds);
    }
}
