package dev.lockstep.search.genetic;

import java.util.List;
import java.util.function.Supplier;

/** What a genetic algorithm needs from the run that it is part of. Only {@link #stopped} is called from other threads. */
public interface RunContext {
    /** Whether time is up or the user has cancelled. */
    boolean stopped();

    /** Runs tasks on the run's threads, and returns their results in order. */
    <T> List<T> runAll(List<Supplier<T>> tasks);

    /** Counts work that belongs to no generation. */
    void countWork(long work);

    /** Counts a generation that has taken so much work. */
    void countGeneration(long work);

    /** Reports the costs of the population after the generation that was counted last. */
    void report(double best, double mean, int distinct);
}
