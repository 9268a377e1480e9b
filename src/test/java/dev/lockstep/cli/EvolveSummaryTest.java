package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.search.Budgets;
import dev.lockstep.search.Outcome;
import dev.lockstep.search.Searches;
import dev.lockstep.workflow.ValidatedResult;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EvolveSummaryTest {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itSaysWhetherTheSearchLackedMemoryAndHowToGetMore(boolean limited) {
        Problem problem = Problems.of("mesh:2 alltoall");
        Schedule schedule =
                new Schedule(problem, List.of(List.of(Transfer.along(0, 1)), List.of(Transfer.along(1, 0))));
        Outcome outcome = new Outcome(schedule, new Bound("ports", 1, ""), 0, 0, Duration.ZERO, limited);
        ValidatedResult result = new ValidatedResult(problem, Searches.settings(Budgets.generations(0), 1, 1), outcome);

        EvolveSummary summary = new EvolveSummary(result, null, null, null, null, Duration.ZERO, false);

        assertThat(summary.json()).containsEntry("memoryLimited", limited);
        assertThat(summary.lines())
                .filteredOn(line -> line.matches("The search stopped for lack of memory: .* JAVA_OPTS=-Xmx[0-9]+g\\."))
                .hasSize(limited ? 1 : 0);
    }
}
