package dev.lockstep.simulate.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.Families;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrafficPatternTest {
    private static List<Integer> draws(String network, String name, int source) {
        TrafficPattern pattern = TrafficPattern.parse(Families.parse(network), name, 1);
        SplittableRandom random = new SplittableRandom(1);
        return Stream.generate(() -> pattern.destination(source, random))
                .limit(3_000)
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "mesh:8x8, transpose, 11, 25", // (3,1) to (1,3)
        "mesh:8x8, transpose, 9, 9",
        "mesh:8x8, bitcomp, 11, 52",
        "mesh:8x8, bitrev, 1, 32",
        "mesh:8x8, bitrev, 6, 24",
        "mesh:8x8, shuffle, 33, 3",
        "torus:8x8, tornado, 14, 33", // (6,1) to (1,4)
        "torus:5x3, tornado, 4, 6", // (4,0) to (1,1)
        "mesh:8x8, Neighbour, 15, 16", // (7,1) to (0,2)
        "petersen, tornado, 8, 2",
        "mesh:8x8, hotspot:27, 3, 27"
    })
    void aPermutationSendsEveryPacketOfASourceToOnePlace(String network, String name, int source, int destination) {
        assertThat(draws(network, name, source)).containsOnly(destination);
    }

    @Test
    void uniformTrafficIncludesTheSource() {
        assertThat(Collections.frequency(draws("ring:3", "uniform", 1), 1)).isBetween(900, 1_100);
    }

    @Test
    void aHotSpotThatIsNamedTwiceGetsTwiceTheShare() {
        List<Integer> draws = draws("ring:8", "hotspot:2, 5,2", 0);
        assertThat(draws).containsOnly(2, 5);
        assertThat(Collections.frequency(draws, 2)).isBetween(1_900, 2_100);
    }
}
