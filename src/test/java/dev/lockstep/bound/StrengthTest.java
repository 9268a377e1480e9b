package dev.lockstep.bound;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.format.network.NetworkLoader;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StrengthTest {
    private static Bound flow(Problem problem) {
        return Bounds.flow(problem, Long.MAX_VALUE, Effort.of(500 * Effort.MILLISECOND))
                .orElseThrow();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mesh:4x4 scatter                                    | ports    | 8  | 15 chunks through 2 channels
            torus:4x4 broadcast --switching store-and-forward   | latency  | 4  | 4 steps even on an empty network
            mesh:5 scatter --switching tdm --chunks 2           | ports    | 9  | 8 / 1 = 8, and 1 slot after the last
            torus:4x4 alltoall --switching tdm                  | ports    | 18 | 512 hops and 240 ejections
            switch:8 allreduce                                  | ports    | 14 | 112 / 8 = 14
            mesh:8x8 broadcast                                  | growth   | 4  | 13 after 2, 63 after 3 and 64 after 4
            hypercube:5 reduce --ports 1                        | growth   | 5  | 16 after 4 and 32 after 5
            leafspine:2,2,3 shift:2 --duplex half               | cut      | 3  | two of the 6 ends of half-duplex links
            tree:8 allgather --duplex half                      | trees    | 20 | cheapest trees of transfers
            torus:16x16 broadcast --switching tdm               | growth   | 18 | 15 + 3 = 18 slots
            petersen alltoall                                   | distance | 5  | 150 / 30 = 5
            mesh:4x4 alltoall                                   | cut      | 16 | 64 / 4 = 16
            mesh:4x4 alltoall --duplex half                     | cut      | 32 | 128 / 4 = 32
            mesh:4x4 scatter --routing dimension-order          | routing  | 12 | 12 chunks to 1 of the root's 2
            """)
    void eachArgumentBindsSomewhereAndShowsItsArithmetic(String line, String kind, int steps, String arithmetic) {
        Bound bound = Bounds.best(Bounds.counting(Problems.of(line)));

        assertThat(bound.kind()).isEqualTo(kind);
        assertThat(bound.steps()).isEqualTo(steps);
        assertThat(bound.reason()).contains(arithmetic);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        star:8          | allgather --ports 1                          | 49
        mesh:6          | broadcast --ports 1 --root 2 --chunks 40     | 80
        star:15         | alltoall --ports 1 --chunks 3                | 588
        star:16         | allreduce --ports 1                          | 254
        relays-6.edges  | allreduce --ports 1 --senders 2 --chunks 7   | 126
        rails-4x8.edges | allreduce --chunks 13                        | 78
        """)
    void theQuickBoundsSeeThePortsOfRelaysAndTheMachinesOfACluster(String network, String collective, int steps) {
        Problem problem = Problems.of(
                NetworkLoader.load(
                        (network.endsWith(".edges") ? "src/test/resources/bounds/" : "") + network, note -> {}),
                collective + " --switching store-and-forward");
        assertThat(Bounds.best(Bounds.counting(problem)).steps()).isEqualTo(steps);
    }

    /** The search finds a schedule of each of these lengths. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        star:10 reduce-scatter --ports 2 --duplex half               | rounding   | 17
            ring:11 shift:7 --duplex half --chunks 2                     | rounding   | 11
            star:6 allreduce --switching tdm --chunks 3                  | ports      | 32
        star:8 allgather --switching tdm --duplex half --chunks 3    | trees      | 41
        ring:10 reduce --switching tdm --chunks 3                    | relaxation | 10
        leafspine:1,5,2 reduce --switching tdm --chunks 2            | relaxation | 11
        """)
    void theLinearProgramsCloseGapsThatCountingLeaves(String line, String kind, int steps) {
        assertThat(Bounds.best(Bounds.all(Problems.of(line), Effort.of(50 * Effort.MILLISECOND))))
                .extracting(Bound::kind, Bound::steps)
                .containsExactly(kind, steps);
    }

    @Test
    void aSmallNetworkGetsItsWholeBoundAfterTheSignalToo() {
        Problem problem = Problems.of("star:8 allgather --switching store-and-forward --ports 1");
        assertThat(Bounds.best(Bounds.counting(problem, Long.MAX_VALUE, () -> true))
                        .steps())
                .isEqualTo(49);
    }

    @Test
    void aStopSignalLeavesTheBoundOfTheFirstArgument() {
        Problem problem = Problems.of("mesh:8x8 alltoall --sync timed");
        assertThat(Bounds.counting(problem, Long.MAX_VALUE, () -> true))
                .isNotEmpty()
                .extracting(Bound::kind)
                .containsOnly("ports");
    }

    @Test
    void countingStopsAtTheFirstArgumentThatReachesAKnownSchedule() {
        Problem problem = Problems.of("torus:4x4 allgather");

        assertThat(Bounds.counting(problem, 4)).extracting(Bound::kind).containsOnly("ports");
        assertThat(Bounds.counting(problem, 5)).isEqualTo(Bounds.counting(problem));
    }

    /** The values are the optima of the linear program, from the solver CLP. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kautz:3,3     | any     | 31.5
            kautz:3,3     | minimal | 34
            levi          | any     | 27.667
            random:24,3,1 | minimal | 27.4
            random:36,3,2 | minimal | 49.667
            random:36,4,1 | minimal | 34.5
            random:48,3,1 | any     | 70.714
            random:48,3,1 | minimal | 73.571
            random:64,3,1 | minimal | 147
            random:64,4,2 | any     | 54.857
            """)
    void theFlowBoundIsTheLinearProgramRoundedUp(String network, String routing, double exact) {
        assertThat(flow(Problems.of(network + " alltoall --routing " + routing)).steps())
                .isEqualTo((int) Math.ceil(exact));
    }

    @Test
    void theFlowBoundIsLeftOutWhenTheEffortCannotGetAnywhere() {
        Problem problem = Problems.of("mesh:8x8 alltoall");

        assertThat(Bounds.flow(problem, Long.MAX_VALUE, Effort.of(Effort.MILLISECOND)))
                .isEmpty();
        assertThat(Bounds.flow(problem, Long.MAX_VALUE, new Effort(Long.MAX_VALUE / 2, () -> true)))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"allgather, 1, 2", "allgather, 2, 3", "allgather, 6, 7", "alltoall, 3, 8"})
    void countingIsTightOnTheDgx1(String collective, int chunks, int steps) {
        Problem problem = Problems.of(
                NetworkLoader.load("topologies/dgx1.edges", note -> {}),
                collective + " --switching store-and-forward --chunks " + chunks);

        assertThat(Bounds.best(Bounds.counting(problem)).steps()).isEqualTo(steps);
    }

    @Test
    void everyTargetGetsItsKnownBoundAndNoMoreThanItsKnownSchedule() throws IOException {
        Path targets = Path.of("src/test/resources/bounds/targets.csv");
        try (Reader table = Files.newBufferedReader(targets)) {
            for (CSVRecord row : CSVFormat.DEFAULT.builder().setHeader().get().parse(table)) {
                Problem problem =
                        Problems.of(String.join(" ", row.get("network"), row.get("collective"), row.get("options")));
                int known = Integer.parseInt(row.get("bound"));
                int counted = Bounds.best(Bounds.counting(problem)).steps();

                assertThat(counted < known ? flow(problem).steps() : counted)
                        .as("%s", problem)
                        .isBetween(known, Integer.parseInt(row.get("must")));
            }
        }
    }
}
