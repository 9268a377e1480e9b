package dev.lockstep.search.genetic;

import java.util.List;
import java.util.function.Supplier;

/** What the algorithm needs from the run that it is part of. Only {@link #stopped} is called from other threads. */
public interface Arena {
    Finalist best();

    /** Takes a finalist, and keeps it if it is the best so far. */
    void offer(Finalist finalist);

    /** The length at which the search for fewer steps ends. */
    int goal();

    /** Whether time is up or the user has cancelled. */
    boolean stopped();

    /** Runs tasks on the run's threads, and returns their results in order. */
    <T> List<T> runAll(List<Supplier<T>> tasks);

    /** Told of each generation's work; says whether there is to be another generation. */
    boolean generationDone(long work);
}
