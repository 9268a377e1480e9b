package dev.lockstep.search.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.search.Searches;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DetourRemoverTest {
    @ParameterizedTest
    @ValueSource(strings = {"ring:4 broadcast --receivers 1", "ring:4 scatter --receivers 1"})
    void aDetourThatSavesNothingIsStraightened(String line) {
        Problem problem = Problems.of(line);
        Schedule roundabout = new Schedule(problem, List.of(List.of(Transfer.along(0, 3, 2, 1))));
        PartialSchedule read = new SearchState(Searches.heuristics(problem).read(roundabout)).result(0);

        PartialSchedule straight = DetourRemover.straighten(read, new SplittableRandom(1), Effort.of(100_000));

        assertThat(straight.toSchedule().steps()).containsExactly(List.of(Transfer.along(0, 1)));
    }

    /** Two chunks for one neighbour fit in one step only if one of them goes round. */
    @Test
    void aDetourThatSavesAStepStays() {
        Problem problem = Problems.of("ring:4 scatter --receivers 1 --chunks 2");
        Schedule both = new Schedule(
                problem,
                List.of(List.of(Transfer.along(0, 1), Transfer.along(0, 3, 2, 1).carrying(0, 1, 1))));
        PartialSchedule read = new SearchState(Searches.heuristics(problem).read(both)).result(0);

        assertThat(DetourRemover.straighten(read, new SplittableRandom(1), Effort.of(100_000))
                        .toSchedule())
                .isEqualTo(both);
    }
}
