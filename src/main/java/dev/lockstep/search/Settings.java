package dev.lockstep.search;

import dev.lockstep.schedule.Schedule;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How to search.
 *
 * @param budget when to stop
 * @param from an earlier schedule to continue, in this problem's node ids; it may cross channels that have failed
 * @param repair whether to stay close to {@code from} and stop at its length, rather than go on to the bound
 */
public record Settings(
        Method method,
        Objective objective,
        Budget budget,
        GeneticSettings genetic,
        long seed,
        int threads,
        @Nullable Schedule from,
        boolean repair) {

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
