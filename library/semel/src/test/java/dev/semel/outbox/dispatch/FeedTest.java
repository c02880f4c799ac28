package dev.semel.outbox.dispatch;

import static dev.semel.outbox.dispatch.Rig.TENANT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.semel.InvalidCursorException;
import dev.semel.Page;
import dev.semel.internal.Sql;
import dev.semel.outbox.OutboxEvent;
import dev.semel.outbox.OutboxException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FeedTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private String cursor;

    @Test
    void anEventThatCommitsLateFollowsTheCursorAndNoOtherTenantsAppears() throws SQLException {
        Sql slow = rig.begin();
        UUID late = Rig.publish(slow, TENANT, "a", "order.changed");
        UUID prompt = rig.publish("b");
        rig.publish("globex", "c", "order.changed");

        assertThat(read(10)).containsExactly(prompt);
        assertThat(read(10)).isEmpty();

        slow.connection().commit();
        assertThat(read(10)).containsExactly(late);
    }

    @Test
    void aReaderBesideConcurrentWritersSeesEachCommittedEventOnceAndInItsWritersOrder() {
        List<CompletableFuture<List<UUID>>> writers = IntStream.range(0, 4)
                .mapToObj(n -> CompletableFuture.supplyAsync(() -> write(n), task -> new Thread(task).start()))
                .toList();
        Random random = new Random(7);
        List<UUID> seen = new ArrayList<>();
        boolean finished;
        List<UUID> page;
        do {
            finished = writers.stream().allMatch(CompletableFuture::isDone);
            page = read(1 + random.nextInt(20));
            seen.addAll(page);
        } while (!finished || !page.isEmpty());

        assertThat(seen)
                .containsExactlyInAnyOrderElementsOf(writers.stream()
                        .flatMap(writer -> writer.join().stream())
                        .toList());
        writers.forEach(writer -> assertThat(seen).containsSubsequence(writer.join()));
    }

    @Test
    void aCursorThatRetentionHasPassedIsRefusedAndOneThatKeptUpIsNot() {
        rig.publish("a");
        rig.publish("a");
        read(1);
        String behind = cursor;
        read(10);

        new Retention(rig.database, Duration.ZERO, true).pass();
        UUID kept = rig.publish("a");

        assertThatThrownBy(() -> rig.outbox.feed(TENANT, 10, behind))
                .isInstanceOfSatisfying(
                        OutboxException.class,
                        e -> assertThat(e.reason()).isEqualTo(OutboxException.Reason.CURSOR_EXPIRED));
        assertThat(read(10)).containsExactly(kept);
        cursor = null;
        assertThat(read(10)).containsExactly(kept);
    }

    @Test
    void aCursorFromBeyondARestoredBackupIsRefused() {
        rig.publish("a");
        read(10);
        rig.execute("delete from semel_outbox_batch");

        assertThatThrownBy(() -> read(10)).hasMessageContaining("restored");
    }

    @Test
    void anotherTenantsCursorIsRefused() {
        read(10);

        assertThatThrownBy(() -> rig.outbox.feed("globex", 10, cursor)).isInstanceOf(InvalidCursorException.class);
    }

    private List<UUID> write(int writer) {
        Random random = new Random(writer);
        List<UUID> committed = new ArrayList<>();
        try (var connection = rig.source.getConnection()) {
            connection.setAutoCommit(false);
            for (int i = 0; i < 150; i++) {
                String tenant = random.nextInt(4) == 0 ? "globex" : TENANT;
                UUID id = Rig.publish(new Sql(connection), tenant, "writer-" + writer, "order.changed");
                if (random.nextInt(5) == 0) {
                    connection.rollback();
                } else {
                    connection.commit();
                    committed.addAll(tenant.equals(TENANT) ? List.of(id) : List.of());
                }
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return committed;
    }

    private List<UUID> read(int limit) {
        Page<OutboxEvent> page = rig.outbox.feed(TENANT, limit, cursor);
        cursor = page.next();
        assertThat(cursor).isNotNull();
        return page.map(OutboxEvent::id).items();
    }
}
