package dev.lockstep.search.genetic;

import dev.lockstep.schedule.Effort;
import java.util.SplittableRandom;

/** What the genetic algorithm minimises, and the mutation and local search that serve that aim. */
interface Phase {
    /** Whether the phase has nothing left to gain. */
    boolean isDone();

    /**
     * From 0 to 1, the share of the adaptive crossover and mutation rates that applies to an individual. One that is still improving is
     * best left to its local search.
     */
    double stagnation(Individual individual);

    Individual mutate(Individual individual, SplittableRandom random);

    /** The share of children that immigrants should replace. */
    double immigrantRate();

    /** A child's local search, given the best schedule at the start of its generation. It runs on any thread. */
    Individual improve(Individual child, Incumbent best, int goal, SplittableRandom random, Effort effort);

    /** What the population keeps of a child whose schedule has been handed in. */
    default Individual retained(Individual child) {
        return child;
    }

    /** Lower is better. It is infinite for an individual that the best schedule has overtaken. */
    double fitness(Individual individual);

    /** What the log counts an individual as, in steps or cycles. */
    double cost(Individual individual);
}
