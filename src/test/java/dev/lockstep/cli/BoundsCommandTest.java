package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        mesh:4x4 alltoall                                | 267  | 64 / 4 = 16, and so many worms in a row take 256 cycles
        mesh:4x4 alltoall --flits 4                      | 96   | so many worms in a row take 85 cycles
        mesh:8x8 allgather --ports 1 --startup 50        | 4169 | 4,032 transfers take 4,169 cycles
        torus:4x4 broadcast --flits 64 --ports 1         | 300  | 300 cycles
        petersen allgather                               | 70   | straight from the origin
        """)
    void aBoundInCyclesShowsItsArithmetic(String problem, int cycles, String arithmetic) {
        JsonNode json = CommandRun.of("bounds " + problem + " --sync timed --json")
                .exits(0)
                .json();
        assertThat(json.get("unit").asText()).isEqualTo("cycles");
        assertThat(json.get("timeBound").asInt()).isEqualTo(cycles);
        assertThat(json.get("reason").asText()).contains(arithmetic);
        assertThat(json.has("lowerBound")).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        a100x4.edges allgather --size 1GB   | 3752.6  | 3 GB / 800 GB/s = 3,750 us
        a100x4.edges alltoall --size 1GB    | 30002.6 | 6 GB / 200 GB/s = 30,000 us
        a100x4.edges allreduce --size 1GB   | 7502.6  | 6 GB between 4 groups of terminals
        dgx2x2.edges allgather --size 1MB --chunks 1 --hold-latency --packing off | 29.45 | in whole pieces
        """)
    void aBoundInBytesShowsItsArithmeticAndNamesTheLinks(String problem, double microseconds, String arithmetic) {
        JsonNode json = CommandRun.of("bounds topologies/" + problem + " --json")
                .exits(0)
                .json();
        assertThat(json.get("unit").asText()).isEqualTo("us");
        assertThat(json.get("timeBound").asDouble()).isEqualTo(microseconds);
        assertThat(json.get("reason").asText()).contains(arithmetic);
        assertThat(json.get("bottleneck")).isNotEmpty();
    }

    @Test
    void theLinksThatLimitAClusterAreThoseBetweenItsMachines() {
        assertThat(CommandRun.of("bounds topologies/a100x4.edges alltoall --size 1GB")
                        .exits(0)
                        .out())
                .contains("Lower bound: 30,002.6 us", "Limited by 8 channels of 25 GB/s: ");
    }
}
