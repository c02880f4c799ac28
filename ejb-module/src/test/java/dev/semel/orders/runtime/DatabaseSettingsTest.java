package dev.semel.orders.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseSettingsTest {

    @ParameterizedTest
    @ValueSource(strings = {"5", "5s", "PT0S", "-PT1S", "PT0.0001S", "P25D"})
    void aWaitThatIsNoDurationOrWouldMeanForeverIsRefusedByName(String text) {
        assertThatThrownBy(with("pool-wait", text)::poolWait).hasMessageStartingWith("semel.db.pool-wait is \"" + text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"3", "-8", "many", "8.5", "99999999999"})
    void aPoolSizeThatCannotWorkIsRefusedByName(String text) {
        assertThatThrownBy(with("pool-size", text)::poolSize).hasMessageStartingWith("semel.db.pool-size is \"" + text);
    }

    @Test
    void aBadUrlIsRefusedWithoutShowingIt() {
        assertThatThrownBy(with("url", "postgres://ada:secret@localhost/semel")::driver)
                .hasMessageStartingWith("semel.db.url must")
                .hasMessageNotContaining("secret")
                .hasNoCause();
    }

    @Test
    void byDefaultPostgresGivesUpBeforeTheSocketDoes() {
        DatabaseSettings defaults = new DatabaseSettings(name -> Optional.empty());

        assertThat(defaults.serverTimeouts().values())
                .allMatch(timeout -> !timeout.isZero() && timeout.compareTo(defaults.socketTimeout()) < 0);
    }

    @Test
    void aFractionOfASecondDoesNotBecomeNoLimit() {
        assertThat(DatabaseSettings.seconds(Duration.ofMillis(200))).isOne();
    }

    private static DatabaseSettings with(String name, String text) {
        return new DatabaseSettings(asked -> Optional.of(text).filter(value -> asked.equals("semel.db." + name)));
    }
}
