package dev.lockstep.workflow.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.workflow.compare.rival.Rival;
import org.junit.jupiter.api.Test;

class BaselinesTest {
    private static final Problem IN_CYCLES = Problems.of("mesh:4x4 alltoall --sync timed");

    @Test
    void inCyclesEachAlgorithmRunsWithBarriersOrWithoutWhicheverIsFaster() {
        Problem oneLink = Problems.of("mesh:2 allreduce --sync timed --barrier 1000");
        assertThat(Baselines.timed(oneLink, 1).timed()).hasSize(3).allMatch(rival -> rival.time() < 1_000);
        assertThat(Baselines.timed(IN_CYCLES, 1).timed())
                .extracting(Rival::time)
                .contains(543L)
                .allMatch(time -> time <= 894);
    }
}
