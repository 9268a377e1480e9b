package dev.lockstep.bound.exact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.bound.Bounds;
import dev.lockstep.bound.BruteForce;
import dev.lockstep.bound.TinyProblems;
import dev.lockstep.bound.TinyProblems.Solved;
import dev.lockstep.bound.exact.Answer.Found;
import dev.lockstep.bound.exact.Answer.Impossible;
import dev.lockstep.bound.exact.Answer.Unknown;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.validate.Validator;
import java.util.ArrayList;
import java.util.List;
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
import org.junit.jupiter.params.provider.ValueSource;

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

        assertFound(solve(problem, optimum, ample()), problem, optimum);
        if (Prover.suits(problem, optimum)) {
            assertFound(new Prover(problem, optimum).decide(ample()), problem, optimum);
        }
        if (optimum > 0) {
            assertThat(solve(problem, optimum - 1, ample()))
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
        assertThat(solve(problem, Math.max(0, bound.steps() - 1), ample()))
                .as("%s: %s", problem, bound)
                .isInstanceOf(bound.steps() == 0 ? Found.class : Impossible.class);
    }

    /** Some of these are pigeonhole formulas, which the solver cannot refute in reasonable time. Most it must. */
    @Property(tries = 80, seed = "4", shrinking = ShrinkingMode.OFF)
    void theSolverFindsNothingBelowALargerBoundAndRefutesMost(@ForAll long seed) {
        Problem problem = Problems.random(new SplittableRandom(seed), 6);
        Bound bound = Bounds.best(Bounds.all(problem, ample()));
        Assume.that(bound.steps() > MAX_SMALL_BOUND);
        Answer answer = solve(problem, bound.steps() - 1, Effort.of(100 * Effort.MILLISECOND));
        assertThat(answer).as("%s: %s", problem, bound).isNotInstanceOf(Found.class);
        Statistics.collect(answer instanceof Impossible);
        Statistics.coverage(refuted -> refuted.check(true).percentage(share -> share > 50));
    }

    @ParameterizedTest
    @CsvSource({"ring:4 allgather --ports 1, 3", "mesh:3x3 broadcast --root 4, 2", "ring:5 allreduce, 4"})
    void findsSchedulesAtTheBound(String line, int steps) {
        Problem problem = Problems.of(line);

        assertFound(new Prover(problem, steps).decide(ample()), problem, steps);
    }

    @Test
    void aRefutationIsAnExhaustiveBoundAboveCounting() {
        Problem problem = Problems.of("ring:7 shift:3 --chunks 3");
        int counted = Bounds.best(Bounds.counting(problem)).steps();

        assertThat(new Prover(problem, counted).decide(ample())).isInstanceOfSatisfying(Impossible.class, proof -> {
            assertThat(proof.bound().kind()).isEqualTo(Bound.EXHAUSTIVE);
            assertThat(proof.bound().steps()).isEqualTo(counted + 1);
        });
    }

    @Test
    void givesNoAnswerWhenTheEffortRunsOut() {
        assertThat(new Prover(HARD, 14).decide(Effort.of(20 * Effort.MILLISECOND)))
                .isEqualTo(new Unknown());
    }

    @Test
    void stopsAtTheSignal() {
        AtomicInteger looks = new AtomicInteger();

        Answer answer =
                new Prover(HARD, 14).decide(new Effort(Long.MAX_VALUE / 2, () -> looks.incrementAndGet() > 100));

        assertThat(answer).isEqualTo(new Unknown());
        assertThat(looks.get()).isBetween(101, 110);
    }

    @Test
    void declinesALargeProblem() {
        Problem problem = Problems.of("torus:8x8 alltoall");

        assertThat(Prover.suits(problem, 64)).isFalse();
        assertThat(new Prover(problem, 64).decide(ample())).isEqualTo(new Unknown());
    }

    private static Answer solve(Problem problem, int steps, Effort effort) {
        return new SolverRun(problem, steps, false).advance(effort);
    }

    @Test
    void aProofGoesOnOverManySmallEfforts() {
        Prover prover = new Prover(
                Problems.of("torus:4x4 broadcast --chunks 3 --switching store-and-forward --ports 1 --duplex half"), 6);
        List<Answer> answers = new ArrayList<>();
        do {
            answers.add(prover.decide(Effort.of(20 * Effort.MILLISECOND)));
        } while (answers.get(answers.size() - 1) instanceof Unknown && answers.size() < 100);
        assertThat(answers).hasSizeGreaterThan(1).last().isInstanceOf(Impossible.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "star:5 broadcast --root 1 --chunks 2 --ports 1",
                "switch:5 broadcast --duplex half",
                "leafspine:1,2,2 broadcast --chunks 2 --duplex half",
                "star:4 broadcast --root 2 --switching tdm",
                "leafspine:1,2,3 broadcast --duplex half"
            })
    void orderingTwinTerminalsLosesNoSchedule(String line) {
        Problem problem = Problems.of(line);
        int optimum = BruteForce.optimum(problem, 20_000_000).orElseThrow();
        assertFound(solve(problem, optimum, ample()), problem, optimum);
    }

    /** The hub's bound counts a swap, a step that its ports fill only in part, and a swap that half duplex spoils. */
    @ParameterizedTest
    @CsvSource({
        "4, 1, full",
        "4, 1, half",
        "4, 2, full",
        "4, 2, half",
        "5, 1, half",
        "5, 2, full",
        "5, 2, half",
        "6, 2, half",
        "6, 2, full",
        "3, 1, half"
    })
    void theSolverRefutesOneStepBelowTheBoundOfAHub(int terminals, int ports, String duplex) {
        Problem whole = Problems.of("star:" + terminals + " allreduce --switching store-and-forward --ports " + ports
                + " --duplex " + duplex);
        Collective all = whole.collective();
        Problem problem = whole.withCollective(new Collective(
                all.kind(),
                all.senders(),
                all.receivers(),
                1,
                0,
                List.of(),
                all.blocks().subList(0, 1)));
        int bound = Bounds.best(Bounds.counting(problem)).steps();
        assertThat(solve(problem, bound - 1, ample())).isInstanceOf(Impossible.class);
    }
}
