package dev.lockstep.search.genetic;

import java.util.List;
import java.util.function.Supplier;

/** What the genetic algorithm needs from the run that it is part of. Only {@link #stopped} is called from other threads. */
public interface SearchContext {
    Incumbent best();

    /** Keeps a schedule if it is the best so far. */
    void offer(Incumbent candidate);

    /** The length at which the search for fewer steps ends. */
    int goal();

    /** Whether time is up or the user has cancelled. */
    boolean stopped();

    /** Runs tasks on the run's threads, and returns their results in order. */
    <T> List<T> runAll(List<Supplier<T>> tasks);

    /** Counts a generation that has taken so much work. */
    void countGeneration(long work);

    /** Reports the costs of the population after the generation that was counted last. */
    void report(double best, double mean, int distinct);
}
