package dev.lockstep.bound;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.bound.TinyProblems.Solved;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.Budgets;
import dev.lockstep.search.Monitor;
import dev.lockstep.search.Search;
import dev.lockstep.search.Searches;
import dev.lockstep.validate.CertificateChecker;
import dev.lockstep.validate.Validator;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SoundnessTest {
    @ParameterizedTest
    @CsvSource({
        "ring:4 alltoall, 2",
        "ring:4 broadcast --ports 1, 2",
        "mesh:4 broadcast --switching store-and-forward, 3",
        "mesh:2 alltoall --duplex half, 2",
        "mesh:3 scatter --switching tdm, 3",
        "mesh:2x2 scatter --routing dimension-order --chunks 2, 4",
        "mesh:2 allreduce, 2"
    })
    void bruteForceFindsOptimaThatAreEasyToSee(String problem, int optimum) {
        assertThat(BruteForce.optimum(Problems.of(problem), 100_000_000)).hasValue(optimum);
    }

    @Property(tries = 200, seed = "1", shrinking = ShrinkingMode.OFF)
    void noBoundExceedsTheOptimum(@ForAll long seed) {
        Solved solved = TinyProblems.draw(seed);

        assertBoundsHold(solved.problem(), solved.optimum());
    }

    @Property(tries = 20, seed = "2", shrinking = ShrinkingMode.OFF)
    void noBoundExceedsAScheduleThatTheSearchFinds(@ForAll long seed) {
        Problem problem = Problems.random(new SplittableRandom(seed), 12);
        Schedule schedule = Search.run(problem, Searches.settings(Budgets.generations(1), seed, 1), Monitor.NONE)
                .schedule();

        assertThat(Validator.check(schedule).violations()).as("%s", problem).isEmpty();
        assertBoundsHold(problem, schedule.length());
    }

    static void assertBoundsHold(Problem problem, int steps) {
        for (Bound bound : Bounds.all(problem, Effort.of(100 * Effort.MILLISECOND))) {
            assertThat(bound.steps()).as("%s: %s", problem, bound.reason()).isLessThanOrEqualTo(steps);
            if (bound.certificate() != null) {
                assertThat(CertificateChecker.check(problem, bound.certificate())
                                .bound())
                        .as("the recheck of %s", problem)
                        .extracting(Bound::steps)
                        .isEqualTo(bound.steps());
            }
        }
    }
}
