package dev.semel.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.internal.Database;
import dev.semel.testdb.TestDatabase;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MigrationsTest {
    private final TestDatabase database = TestDatabase.create();

    @Test
    void everyScriptRunsBesideTablesThatAreAlreadyThere() {
        database.execute("create table invoice (id int)");

        Migrations.SEMEL.apply(database.dataSource());

        assertThat(applied()).isEqualTo(Migrations.SEMEL.scripts());
    }

    @Test
    void nodesThatStartTogetherRunEachScriptOnce() {
        Stream.generate(() -> CompletableFuture.runAsync(
                        () -> Migrations.SEMEL.apply(database.dataSource()), task -> new Thread(task).start()))
                .limit(4)
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(applied()).isEqualTo(Migrations.SEMEL.scripts());
    }

    private List<String> applied() {
        return new Database(database.dataSource())
                .call(sql -> sql.list(
                        "select script from semel_schema_history where type = 'SQL' order by installed_rank",
                        row -> row.getString(1)));
    }
}
