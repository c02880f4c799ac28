package dev.semel.orders.web.orders;

import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.orders.web.Mutations;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IfMatchTest {

    @ParameterizedTest
    @ValueSource(strings = {"\"12\"", "W/\"12\"", "12", " \"3\" , \"12\"", "*"})
    void aTagMatchesHoweverClientsAndProxiesSpellIt(String header) {
        assertThat(IfMatch.parse(List.of(header)).matches(12)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"1\"", "\"012\"", "\"12", "\"1,2\"", "\"\"", ",", "\"*\"", "undefined"})
    void anythingElseMatchesNothing(String header) {
        assertThat(IfMatch.parse(List.of(header)).matches(12)).isFalse();
    }

    @Test
    void aDamagedHeaderNeverMatchesAVersionThatItDoesNotName() {
        Mutations.of("W/\"12\", \"7\"", 5_000, "\"", ",", "W/", "1", "*", " ")
                .filter(header -> !header.isBlank() && !header.strip().equals("*"))
                .forEach(header -> IntStream.range(0, 130)
                        .filter(IfMatch.parse(List.of(header))::matches)
                        .forEach(version -> assertThat(header).containsPattern("(?<!\\d)" + version + "(?!\\d)")));
    }
}
