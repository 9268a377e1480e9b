package dev.lockstep.search.genetic;

import dev.lockstep.schedule.Effort;
import java.util.SplittableRandom;

/** What a phase of the search makes of a child, and how it ranks individuals. One serves one generation. */
interface Nursery {
    /** Carries out a genome's orders and the local search that follows. It runs on any thread. */
    Individual raise(Genome genome, SplittableRandom random, Effort effort);

    /** Lower is better. */
    double fitness(Individual individual, Finalist best);
}
