package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;

class BoundsCommandTest {
    @Test
    void showsEachBoundWithItsArithmeticAndMarksThoseThatBind() {
        String out = CommandRun.of("bounds mesh:4x4 alltoall").exits(0).out();

        assertThat(out.lines())
                .anyMatch(line -> line.matches("   ports +8 .*15 / 2 rounds up to 8"))
                .anyMatch(line -> line.matches("   distance +14 .*640 / 48 rounds up to 14"))
                .anyMatch(line -> line.matches("\\*  cut +16 .*64 / 4 = 16"))
                .contains("Lower bound: 16 steps (* binds: cut, flow).");
    }

    @Test
    void theModelOptionsChangeTheBound() {
        JsonNode minimal = CommandRun.of("bounds kautz:3,3 alltoall --routing minimal --json")
                .exits(0)
                .json();

        assertThat(minimal.get("lowerBound").asInt()).isEqualTo(34);
        assertThat(minimal.get("bounds"))
                .filteredOn(bound -> bound.get("binds").asBoolean())
                .extracting(bound -> bound.get("kind").asText())
                .containsExactly("flow");
        assertThat(CommandRun.of("bounds kautz:3,3 alltoall --json")
                        .json()
                        .get("lowerBound")
                        .asInt())
                .isEqualTo(32);
    }

    @Test
    void nothingToDeliverHasABoundOfZero() {
        assertThat(CommandRun.of("bounds ring:4 shift:4").exits(0).out()).contains("Lower bound: 0 steps");
    }

    @Test
    void saysWhenTheFlowBoundIsLeftOut() {
        assertThat(CommandRun.of("bounds torus:32x32 shift:1").exits(0).err()).contains("the flow bound is left out");
    }
}
