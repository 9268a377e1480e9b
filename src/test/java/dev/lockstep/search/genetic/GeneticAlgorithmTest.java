package dev.lockstep.search.genetic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problems;
import dev.lockstep.search.Searches;
import dev.lockstep.search.kernel.Heuristics;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.simulate.Simulator;
import dev.lockstep.validate.Validator;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GeneticAlgorithmTest {
    /** It has no symmetry, and a few generations do not reach its bound. */
    private static final String IRREGULAR = "random:24,3 alltoall";

    /** A run on one thread that never reaches its goal, and records what is reported. */
    private static final class Run implements SearchContext, RunContext {
        final List<Double> bests = new ArrayList<>();
        final List<Double> means = new ArrayList<>();
        final List<Integer> distinct = new ArrayList<>();
        final List<Integer> children = new ArrayList<>();
        final GeneticAlgorithm algorithm;
        final Incumbent first;
        Incumbent best;
        int goal = 1;

        Run(String line, int population, int offspring) {
            Heuristics heuristics = Searches.heuristics(Problems.of(line));
            first = CandidateEvaluator.evaluate(Searches.construct(heuristics, new SplittableRandom(1)), 2)
                    .orElseThrow();
            best = first;
            algorithm = new GeneticAlgorithm(
                    new ProblemOperators(heuristics, 1, false),
                    this,
                    new GeneticAlgorithm.Parameters(population, offspring, 0.5, null, 4 * Effort.MILLISECOND),
                    new SplittableRandom(2));
        }

        @Override
        public Incumbent best() {
            return best;
        }

        @Override
        public void offer(Incumbent candidate) {
            assertThat(Validator.check(candidate.schedule()).violations()).isEmpty();
            best = Incumbent.ORDER.compare(candidate, best) < 0 ? candidate : best;
        }

        @Override
        public int goal() {
            return goal;
        }

        @Override
        public boolean stopped() {
            return false;
        }

        @Override
        public <T> List<T> runAll(List<Supplier<T>> tasks) {
            children.add(tasks.size());
            return tasks.stream().map(Supplier::get).toList();
        }

        @Override
        public RunContext run() {
            return this;
        }

        @Override
        public void countWork(long work) {}

        @Override
        public void countGeneration(long work) {}

        @Override
        public void report(double bestCost, double meanCost, int different) {
            bests.add(bestCost);
            means.add(meanCost);
            distinct.add(different);
        }
    }

    private static GeneticAlgorithm.Allowance generations(int generations) {
        return new GeneticAlgorithm.Allowance(generations, Duration.ofDays(1), InstantSource.fixed(Instant.EPOCH));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 5})
    void runsExactlyItsGenerationsWithItsOffspring(int generations) {
        Run run = new Run(IRREGULAR, 6, 3);

        run.algorithm.minimiseSteps(generations(generations));

        assertThat(run.children).isEqualTo(Collections.nCopies(generations, 3));
        assertThat(run.bests).hasSize(generations);
    }

    @Test
    void theBestNeverWorsensAndThePopulationDiversifies() {
        Run run = new Run(IRREGULAR, 6, 3);

        run.algorithm.minimiseSteps(generations(8));

        assertThat(run.best.steps()).isLessThan(run.first.steps());
        assertThat(run.bests).isSortedAccordingTo(Comparator.reverseOrder()).endsWith((double) run.best.steps());
        assertThat(run.distinct).allMatch(different -> different <= 6).anyMatch(different -> different > 3);
        assertThat(run.means.get(7)).isGreaterThan(run.bests.get(7));
    }

    @Test
    void endsAtTheGoal() {
        Run run = new Run(IRREGULAR, 6, 3);
        run.goal = run.first.steps() - 1;

        run.algorithm.minimiseSteps(generations(1000));

        assertThat(run.best.steps()).isEqualTo(run.goal);
        assertThat(run.bests).hasSize(1);
    }

    @Test
    void endsWhenItsClockHasRunOut() {
        Run run = new Run(IRREGULAR, 4, 1);
        InstantSource aSecondAGeneration = () -> Instant.EPOCH.plusSeconds(run.bests.size());

        run.algorithm.minimiseSteps(new GeneticAlgorithm.Allowance(1000, Duration.ofMillis(2500), aSecondAGeneration));

        assertThat(run.bests).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mesh:4x4 alltoall",
                "mesh:4x4 alltoall --sync none --routing dimension-order",
                "mesh:6x6 broadcast"
            })
    void minimisingCyclesSavesCyclesAndCostsNoStep(String line) {
        Run run = new Run(line, 6, 3);

        run.algorithm.minimiseCycles(generations(10));

        assertThat(run.best.steps()).isLessThanOrEqualTo(run.first.steps());
        assertThat(run.best.cycles())
                .isLessThan(run.first.cycles())
                .isEqualTo(Simulator.run(run.best.schedule(), SimulationOptions.DEFAULT)
                        .cycles());
        assertThat(run.bests).endsWith((double) run.best.cycles());
    }

    @Test
    void theReportedBestIsTheSchedulesLengthThoughItsRoutesLackSome() {
        Run run = new Run(IRREGULAR, 4, 2);
        Incumbent whole = run.first;
        Incumbent lacking = new Incumbent(
                whole.schedule(), whole.steps(), whole.cycles(), whole.routes().edited(route -> route.demand() > 0));
        StepPhase phase =
                new StepPhase(new ProblemOperators(Searches.heuristics(Problems.of(IRREGULAR)), 1, false), run);
        assertThat(phase.cost(Individual.of(lacking))).isEqualTo(whole.steps());
    }
}
