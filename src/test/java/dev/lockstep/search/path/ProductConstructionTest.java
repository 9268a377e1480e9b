package dev.lockstep.search.path;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.Families;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.search.Searches;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.symmetry.Shuffles;
import java.util.Optional;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProductConstructionTest {
    private static Optional<PartialSchedule> build(Problem problem, int bound) {
        return new ProductConstruction(bound)
                .build(
                        Searches.heuristics(problem).space(),
                        2 * bound,
                        new SplittableRandom(1),
                        Effort.of(2_000 * Effort.MILLISECOND));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mesh:4x4 alltoall                            | 16
            mesh:8x8 alltoall                            | 128
            torus:8x8 alltoall --routing dimension-order | 64
            torus:8x8 alltoall --chunks 2                | 128
            hypercube:5 alltoall                         | 16
            hypercube:4 alltoall --ports 1               | 15
            mesh:4x4 alltoall --duplex half              | 32
            """)
    void composesAnOptimalScheduleFromTheFactors(String line, int bound) {
        assertThat(Searches.assertValid(build(Problems.of(line), bound).orElseThrow())
                        .length())
                .isEqualTo(bound);
    }

    @Test
    void needsNeitherASpecNorOrderedNames() {
        Problem problem = Problems.of(Shuffles.of(Families.parse("torus:8x8"), new SplittableRandom(1)), "alltoall");

        assertThat(Searches.assertValid(build(problem, 64).orElseThrow()).length())
                .isEqualTo(64);
    }

    @Test
    void hasNothingForANetworkThatIsNoProduct() {
        assertThat(build(Problems.of("petersen alltoall"), 5)).isEmpty();
    }
}
