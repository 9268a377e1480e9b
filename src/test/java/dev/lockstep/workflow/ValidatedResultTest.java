package dev.lockstep.workflow;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Certificate;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.search.Budgets;
import dev.lockstep.search.Outcome;
import dev.lockstep.search.Searches;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ValidatedResultTest {
    private final Problem problem = Problems.of("mesh:2 alltoall");

    private ValidatedResult accept(Bound bound, Transfer... step) {
        Outcome outcome = new Outcome(new Schedule(problem, List.of(List.of(step))), bound, 0, 0, Duration.ZERO, false);
        return new ValidatedResult(problem, Searches.settings(Budgets.generations(0), 1, 1), outcome);
    }

    @Test
    void anInvalidScheduleNeverLeavesTheSearch() {
        assertThatIllegalStateException()
                .isThrownBy(() -> accept(new Bound("ports", 1, ""), Transfer.along(0, 1)))
                .withMessageContaining("the validator refused");
    }

    @Test
    void norDoesAFalseCertificate() {
        Bound inflated = new Bound("flow", 2, "", List.of(), new Certificate(List.of(1L, 1L), 2));
        assertThatIllegalStateException()
                .isThrownBy(() -> accept(inflated, Transfer.along(0, 1), Transfer.along(1, 0)))
                .withMessageContaining("certificate");
    }

    @Test
    void norDoesABoundAboveItsSchedule() {
        assertThatIllegalStateException()
                .isThrownBy(() -> accept(new Bound("ports", 2, ""), Transfer.along(0, 1), Transfer.along(1, 0)))
                .withMessageContaining("below its bound");
    }
}
