package dev.lockstep.search.path;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.Searches;
import dev.lockstep.search.kernel.PartialSchedule;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TorusConstructionTest {
    private static Optional<PartialSchedule> build(String line) {
        return TorusConstruction.build(Searches.heuristics(Problems.of(line)).space());
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13})
    void takesTheStepsThatTheBisectionNeeds(int size) {
        int acrossRing = size / 2 * (size - size / 2);
        for (int dimensions = 1; dimensions <= 2; dimensions++) {
            String network = "torus:" + size + (dimensions == 2 ? "x" + size : "");
            Schedule schedule = Searches.assertValid(
                    build(network + " alltoall --routing dimension-order").orElseThrow());
            assertThat(schedule.length()).isEqualTo((acrossRing * (dimensions == 2 ? size : 1) + 1) / 2);
        }
    }

    @Test
    void repeatsItselfForEachChunk() {
        assertThat(Searches.assertValid(build("torus:5x5 alltoall --chunks 3").orElseThrow())
                        .length())
                .isEqualTo(45);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "torus:4x6 alltoall",
                "mesh:4x4 alltoall",
                "ring:8 alltoall --ports 1",
                "ring:8 alltoall --duplex half",
                "ring:8 scatter",
                "torus:3x3x3 alltoall"
            })
    void suitsNothingElse(String line) {
        assertThat(build(line)).isEmpty();
    }
}
