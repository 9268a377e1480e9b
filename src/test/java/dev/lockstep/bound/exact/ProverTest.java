package dev.lockstep.bound.exact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.bound.Bounds;
import dev.lockstep.bound.TinyProblems;
import dev.lockstep.bound.TinyProblems.Solved;
import dev.lockstep.bound.exact.Answer.Found;
import dev.lockstep.bound.exact.Answer.Impossible;
import dev.lockstep.bound.exact.Answer.Unknown;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.validate.Validator;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProverTest {
    private static final int MAX_SMALL_BOUND = 5;
    private static final Problem HARD = Problems.of("mesh:3x4 alltoall --switching tdm");

    private static Effort ample() {
        return Effort.of(20_000 * Effort.MILLISECOND);
    }

    private static void assertFound(Answer answer, Problem problem, int steps) {
        assertThat(answer).as("%s in %d", problem, steps).isInstanceOf(Found.class);
        Schedule schedule = ((Found) answer).schedule();
        assertThat(schedule.problem()).isEqualTo(problem);
        assertThat(Validator.check(schedule).violations()).as("%s", problem).isEmpty();
        assertThat(schedule.length()).isLessThanOrEqualTo(steps);
    }

    @Property(tries = 100, seed = "3", shrinking = ShrinkingMode.OFF)
    void theSolverAgreesWithBruteForce(@ForAll long seed) {
        Solved solved = TinyProblems.draw(seed);
        Problem problem = solved.problem();
        int optimum = solved.optimum();

        assertFound(Prover.solve(problem, optimum, ample()), problem, optimum);
        if (Prover.suits(problem, optimum)) {
            assertFound(Prover.decide(problem, optimum, ample()), problem, optimum);
        }
        if (optimum > 0) {
            assertThat(Prover.solve(problem, optimum - 1, ample()))
                    .as("%s in %d", problem, optimum - 1)
                    .isInstanceOf(Impossible.class);
        }
    }

    /** The solver alone knows no bound, so it judges them on problems that are too large for brute force. */
    @Property(tries = 80, seed = "4", shrinking = ShrinkingMode.OFF)
    void theSolverRefutesOneStepBelowASmallBound(@ForAll long seed) {
        Problem problem = Problems.random(new SplittableRandom(seed), 6);
        Bound bound = Bounds.best(Bounds.all(problem, ample()));
        Assume.that(bound.steps() <= MAX_SMALL_BOUND);
        assertThat(Prover.solve(problem, Math.max(0, bound.steps() - 1), ample()))
                .as("%s: %s", problem, bound)
                .isInstanceOf(bound.steps() == 0 ? Found.class : Impossible.class);
    }

    /** Some of these are pigeonhole formulas, which the solver cannot refute in reasonable time. Most it must. */
    @Property(tries = 80, seed = "4", shrinking = ShrinkingMode.OFF)
    void theSolverFindsNothingBelowALargerBoundAndRefutesMost(@ForAll long seed) {
        Problem problem = Problems.random(new SplittableRandom(seed), 6);
        Bound bound = Bounds.best(Bounds.all(problem, ample()));
        Assume.that(bound.steps() > MAX_SMALL_BOUND);
        Answer answer = Prover.solve(problem, bound.steps() - 1, Effort.of(100 * Effort.MILLISECOND));
        assertThat(answer).as("%s: %s", problem, bound).isNotInstanceOf(Found.class);
        Statistics.collect(answer instanceof Impossible);
        Statistics.coverage(refuted -> refuted.check(true).percentage(share -> share > 50));
    }

    @ParameterizedTest
    @CsvSource({"ring:4 allgather --ports 1, 3", "mesh:3x3 broadcast --root 4, 2", "ring:5 allreduce, 4"})
    void findsSchedulesAtTheBound(String line, int steps) {
        Problem problem = Problems.of(line);

        assertFound(Prover.decide(problem, steps, ample()), problem, steps);
    }

    @Test
    void aRefutationIsAnExhaustiveBoundAboveCounting() {
        Problem problem = Problems.of("ring:7 shift:3 --chunks 3");
        int counted = Bounds.best(Bounds.counting(problem)).steps();

        assertThat(Prover.decide(problem, counted, ample())).isInstanceOfSatisfying(Impossible.class, proof -> {
            assertThat(proof.bound().kind()).isEqualTo(Bound.EXHAUSTIVE);
            assertThat(proof.bound().steps()).isEqualTo(counted + 1);
        });
    }

    @Test
    void givesNoAnswerWhenTheEffortRunsOut() {
        assertThat(Prover.decide(HARD, 14, Effort.of(20 * Effort.MILLISECOND))).isEqualTo(new Unknown());
    }

    @Test
    void stopsAtTheSignal() {
        AtomicInteger looks = new AtomicInteger();

        Answer answer = Prover.decide(HARD, 14, new Effort(Long.MAX_VALUE / 2, () -> looks.incrementAndGet() > 100));

        assertThat(answer).isEqualTo(new Unknown());
        assertThat(looks.get()).isBetween(101, 110);
    }

    @Test
    void declinesALargeProblem() {
        Problem problem = Problems.of("torus:8x8 alltoall");

        assertThat(Prover.suits(problem, 64)).isFalse();
        assertThat(Prover.decide(problem, 64, ample())).isEqualTo(new Unknown());
    }
}
