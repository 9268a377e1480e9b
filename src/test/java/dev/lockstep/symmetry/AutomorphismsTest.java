package dev.lockstep.symmetry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.Families;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AutomorphismsTest {
    private static int order(Network network, int[] colours) {
        List<int[]> generators =
                Automorphisms.of(network, colours, Effort.of(Long.MAX_VALUE)).generators();
        Set<String> seen = new HashSet<>();
        Deque<int[]> open =
                new ArrayDeque<>(List.of(IntStream.range(0, network.nodes()).toArray()));
        while (!open.isEmpty()) {
            int[] element = open.pop();
            if (seen.add(Arrays.toString(element))) {
                generators.forEach(generator -> open.push(Group.compose(element, generator)));
            }
        }
        return seen.size();
    }

    /** A ring has its turns and mirrors; a square product also swaps its dimensions; a cube permutes and flips bits. */
    @ParameterizedTest
    @CsvSource({
        "ring:7, 14",
        "oneway-ring:7, 7",
        "mesh:3x4, 4",
        "mesh:4x4, 8",
        "torus:6x6, 288",
        "hypercube:4, 384",
        "complete:5, 120"
    })
    void findsTheWholeGroupWhateverTheNumbering(String spec, int order) {
        Network network = Shuffles.of(Families.parse(spec), new SplittableRandom(1));
        assertThat(order(network, new int[network.nodes()])).isEqualTo(order);
    }

    @Test
    void aColouredRootStaysInPlace() {
        assertThat(order(Families.parse("hypercube:3"), new int[] {1, 0, 0, 0, 0, 0, 0, 0}))
                .isEqualTo(6);
    }
}
