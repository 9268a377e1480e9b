package dev.lockstep.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.FaultInjector;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.search.Settings.Method;
import dev.lockstep.search.Settings.Objective;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepairTest {
    private static boolean crossesTheFailedLink(Transfer transfer) {
        return IntStream.range(0, transfer.hops()).anyMatch(hop -> transfer.node(hop) + transfer.node(hop + 1) == 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mesh:4x4 alltoall                  | 19
            torus:4x4 alltoall                 | 10
            hypercube:5 alltoall               | 18
            torus:4x4 alltoall --switching tdm | 19
            """)
    void aRepairIsShortAndChangesFewTransfers(String line, int mostSteps) {
        Schedule whole = SearchTest.evolve(line, 100).schedule();
        Problem damaged = new Problem(
                FaultInjector.apply(whole.network(), List.of("0-1"), List.of()), whole.collective(), whole.model());
        Schedule earlier = new Schedule(damaged, whole.steps());
        long broken = whole.steps().stream()
                .flatMap(List::stream)
                .filter(RepairTest::crossesTheFailedLink)
                .count();

        Outcome repaired = SearchTest.evolve(
                damaged,
                new Settings(
                        Method.MEMETIC,
                        Objective.STEPS,
                        Budgets.generations(100),
                        GeneticSettings.DEFAULT,
                        1,
                        1,
                        earlier,
                        true));

        assertThat(repaired.steps()).isLessThanOrEqualTo(mostSteps);
        assertThat((long) repaired.schedule().changesFrom(earlier)).isBetween(broken, 3 * broken);
    }
}
