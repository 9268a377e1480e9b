package dev.lockstep.search.genetic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.search.Searches;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CandidateEvaluatorTest {
    private static Optional<Incumbent> evaluate(String line, int maxVcs, List<Transfer> step) {
        Schedule schedule = new Schedule(Problems.of(line), List.of(step));
        return CandidateEvaluator.evaluate(
                schedule, Searches.heuristics(schedule.problem()).read(schedule), maxVcs);
    }

    @Test
    void aCandidateThatStallsUnderBarriersIsAFaultOfTheSearch() {
        List<Transfer> sharingAChannel = List.of(Transfer.along(0, 1, 2), Transfer.along(1, 2));

        assertThatThrownBy(() -> evaluate("mesh:3 gather --root 2", 2, sharingAChannel))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("stalls under barriers");
    }

    @Test
    void withoutBarriersACandidateIsRejectedIfItNeedsTooManyVirtualChannels() {
        List<Transfer> round = List.of(Transfer.along(0, 1, 2), Transfer.along(1, 2, 0), Transfer.along(2, 0, 1));

        assertThat(evaluate("oneway-ring:3 shift:2 --sync none --vcs 1", 1, round))
                .isEmpty();
        assertThat(evaluate("oneway-ring:3 shift:2 --sync none --vcs 1", 2, round)
                        .orElseThrow()
                        .vcs())
                .isEqualTo(2);
    }
}
