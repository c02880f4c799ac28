package dev.semel.orders.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.semel.Cursor;
import dev.semel.InvalidCursorException;
import dev.semel.orders.domain.OrderStatus;
import dev.semel.orders.usecase.InvalidInputException;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ParametersTest {

    @Test
    void aLimitIsTheNumberThatWasWrittenOrIsRefused() {
        Mutations.of("250", 5_000, "0", "-", "+", ".", " ", "e1", "٣", "9999999999", "\0")
                .forEach(text -> {
                    if (text.isBlank()) {
                        assertThat(Parameters.limit(text)).isEqualTo(50);
                    } else if (text.strip().matches("(?=.{1,9}$)0*([1-9]\\d?|[1-4]\\d\\d|500)")) {
                        assertThat(Parameters.limit(text)).isEqualTo(Integer.parseInt(text.strip()));
                    } else {
                        assertThatThrownBy(() -> Parameters.limit(text))
                                .isInstanceOf(InvalidInputException.class)
                                .hasMessageStartingWith("limit ");
                    }
                });
    }

    @Test
    void aDamagedIdIsNeverReadAsOneThatIsSpeltDifferently() {
        UUID id = UUID.fromString("0198c0de-00ab-7000-8000-00000000cafe");

        assertThat(Parameters.uuid(id.toString().toUpperCase(Locale.ROOT))).contains(id);
        Mutations.of(id.toString(), 5_000, "-", "+", "F", "g", "０", "\n")
                .forEach(text -> Parameters.uuid(text)
                        .ifPresent(read -> assertThat(read.toString()).isEqualToIgnoringCase(text)));
    }

    @Test
    void choicesAreThoseThatWereNamedOrARefusal() {
        Mutations.of("draft,APPROVED", 5_000, ",", " ", "DRAFT", "\0").forEach(text -> {
            try {
                Set<OrderStatus> chosen = Parameters.choices("status", List.of(text), OrderStatus.class);
                if (chosen.size() < OrderStatus.values().length) {
                    assertThat(chosen).allSatisfy(status -> assertThat(text).containsIgnoringCase(status.name()));
                } else {
                    assertThat(text.replace(",", "").strip()).isEmpty();
                }
            } catch (InvalidInputException refusal) {
                assertThat(refusal).hasMessageStartingWith("status ");
            }
        });
    }

    @Test
    void aCursorGivesBackItsPositionAndAnyDamageToItIsRefused() {
        Random random = new Random(1);
        for (int i = 0; i < 50; i++) {
            long[] position = random.longs(1 + i % 3).toArray();
            String cursor = Cursor.encode("orders", position);

            assertThat(Cursor.decode("orders", cursor, position.length)).isEqualTo(position);
            assertThatThrownBy(() -> Cursor.decode("audit", cursor, position.length))
                    .isInstanceOf(InvalidCursorException.class);
            Mutations.of(cursor, 100, "A", "=", "-", "+", "%3D")
                    .filter(damaged -> !damaged.equals(cursor))
                    .forEach(damaged -> assertThatThrownBy(() -> Cursor.decode("orders", damaged, position.length))
                            .isInstanceOf(InvalidCursorException.class));
        }
    }
}
