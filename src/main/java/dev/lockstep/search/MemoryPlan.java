package dev.lockstep.search;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.SearchState;

/**
 * How many local searches fit in the heap beside a population.
 *
 * @param searchBytes what one local search needs
 * @param individualBytes what a member of the population needs
 * @param heapBytes what they may take together
 */
record MemoryPlan(long searchBytes, long individualBytes, long heapBytes) {
    /** For schedules like this one, which has no symmetry. */
    static MemoryPlan of(PartialSchedule schedule, long maxHeap) {
        return new MemoryPlan(
                SearchState.bytes(schedule),
                Integer.BYTES * (schedule.routes().size() + schedule.routes().demands()),
                (long) (TUNING.budgets().heapShare() * maxHeap));
    }

    /** It is 0 or less if not even one fits. */
    long searchesBeside(int population) {
        return (heapBytes - population * individualBytes) / (1 + searchBytes);
    }
}
