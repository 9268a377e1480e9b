package dev.lockstep.search.genetic;

import dev.lockstep.search.kernel.PartialSchedule;
import java.util.Optional;

/** The best partial schedules of a run, which belong to its main thread. */
public interface SearchContext {
    RunContext run();

    Incumbent best();

    /** Keeps a schedule if it is the best so far. */
    void offer(Incumbent candidate);

    /** The length at which the search for fewer steps ends. */
    int goal();

    /** A complete schedule as a candidate, unless it needs more virtual channels than so many. Any thread may ask. */
    default Optional<Incumbent> evaluate(PartialSchedule complete, int maxVcs) {
        return CandidateEvaluator.evaluate(complete, maxVcs);
    }
}
