package dev.lockstep.search;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.genetic.GeneticAlgorithm.Parameters;
import dev.lockstep.search.kernel.Tuning;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How to search.
 *
 * @param budget when to stop
 * @param from an earlier schedule to continue, in this problem's node ids; it may cross channels that have failed
 * @param repair whether to stay close to {@code from} and stop at its length, rather than go on to the bound
 * @param place whether to choose the terminal of each rank too
 */
public record Settings(
        Method method,
        Objective objective,
        Budget budget,
        GeneticSettings genetic,
        long seed,
        int threads,
        @Nullable Schedule from,
        boolean repair,
        boolean place) {
    /** With the ranks in order. */
    public Settings(
            Method method,
            Objective objective,
            Budget budget,
            GeneticSettings genetic,
            long seed,
            int threads,
            @Nullable Schedule from,
            boolean repair) {
        this(method, objective, budget, genetic, seed, threads, from, repair, false);
    }

    public Settings placing() {
        return new Settings(method, objective, budget, genetic, seed, threads, from, repair, true);
    }

    /** The same, going on from a schedule for the same problem. */
    Settings from(Schedule start) {
        return new Settings(method, objective, budget, genetic, seed, threads, start, false);
    }

    /** Those of a search within this one, which may have a schedule to start from and a length that is good enough. */
    Settings within(@Nullable Schedule start, int goal) {
        return new Settings(
                method,
                Objective.STEPS,
                new Budget(budget.time(), budget.cpu(), budget.generations(), goal),
                genetic,
                seed,
                threads,
                start,
                false);
    }

    /** The threads that the search may use. */
    int cores() {
        return Math.min(threads, Runtime.getRuntime().availableProcessors());
    }

    /** A run with a clock has a child for each thread. */
    Parameters parameters() {
        Tuning.Evolution tuning = TUNING.evolution();
        boolean timed = budget.time() != null;
        int children = timed ? cores() : tuning.countedOffspring();
        int population = Objects.requireNonNullElse(genetic.population(), children + tuning.survivors());
        return new Parameters(
                population,
                Math.min(population, Math.max(children, population / 4)),
                method.crossover() ? genetic.crossoverRate() : Double.valueOf(0),
                genetic.mutationRate(),
                timed ? tuning.maxTimedSlice() : tuning.maxCountedSlice());
    }

    /** The full algorithm, and the baselines and ablations that it is measured against. */
    public enum Method {
        /** The genetic algorithm with everything: local search, crossover, symmetry, product seeds, exact prover. */
        MEMETIC,
        /** The same without crossover. */
        NO_CROSSOVER,
        /** The same without symmetry and product seeds. */
        NO_SYMMETRY,
        /** The same with neither. */
        NO_CROSSOVER_NO_SYMMETRY,
        /** One local search on each thread, with no population. */
        LOCAL,
        /** A textbook genetic algorithm: a gene for each transfer, conflicts as fitness. */
        CLASSIC,
        /** The greedy construction alone. */
        GREEDY;

        boolean crossover() {
            return this == MEMETIC || this == NO_SYMMETRY;
        }

        boolean symmetry() {
            return this == MEMETIC || this == NO_CROSSOVER;
        }

        /** Whether it is the genetic algorithm, whole or in part, and no baseline. */
        boolean evolves() {
            return this != LOCAL && this != CLASSIC && this != GREEDY;
        }
    }

    /** Whether to stop at the least steps, or go on to save simulated cycles. */
    public enum Objective {
        STEPS,
        CYCLES
    }

    /**
     * The search stops at the first of these limits, or at the bound.
     *
     * @param time for bounds and search; null turns the clock off and makes the run reproducible
     * @param cpu whether the time is CPU time, summed over the run's threads, and not wall-clock time
     * @param generations {@link Long#MAX_VALUE} for no limit
     * @param steps a length that is good enough, or 0
     */
    public record Budget(@Nullable Duration time, boolean cpu, long generations, int steps) {}
}
