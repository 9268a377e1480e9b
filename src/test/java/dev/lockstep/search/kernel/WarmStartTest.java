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
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class WarmStartTest {
    @Property(seed = "2", tries = 400, shrinking = ShrinkingMode.OFF)
    void readingAValidScheduleKeepsEveryTransfer(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Heuristics heuristics = Searches.heuristics(Problems.random(random, 9));
        PartialSchedule built = Searches.construct(heuristics, random);
        PartialSchedule shorter =
                EjectionSearch.improve(built, Math.max(1, built.steps() - 1), random, Effort.of(300_000));
        Schedule earlier = (shorter.isComplete() ? shorter : built).toSchedule();

        Schedule read = Searches.assertValid(new SearchState(heuristics.read(earlier)).result(0));

        assertThat(read.length()).isEqualTo(earlier.length());
        for (int step = 0; step < earlier.length(); step++) {
            assertThat(read.steps().get(step))
                    .containsExactlyInAnyOrderElementsOf(earlier.steps().get(step));
        }
    }

    @Test
    void aTransferThatCollidesOrBreaksTheRoutingRuleIsLeftOut() {
        Problem problem = Problems.of("ring:4 scatter --routing minimal");
        Schedule earlier = new Schedule(
                problem,
                List.of(List.of(Transfer.along(0, 1), Transfer.along(0, 1, 2)), List.of(Transfer.along(0, 1, 2, 3))));

        RouteTable routes = Searches.heuristics(problem).read(earlier).routes();

        assertThat(IntStream.range(0, 3).filter(routes::has)).containsExactly(0);
    }
}
