package dev.lockstep.search;

import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Schedule;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The best that a search has so far. The schedule has not yet passed the validator.
 *
 * @param schedule under {@code --sync none} its model has more virtual channels than the problem's, if no schedule
 *     free of deadlock was found with those
 * @param time the steps of the schedule or, if it is timed, its last arrival
 * @param bound the highest lower bound known
 * @param cycles the time on the model's router, or 0 for a schedule in bytes
 * @param foundAfter when a schedule of this length was first found
 * @param memoryLimited whether the search stopped, or never began, because a local search would not fit in the heap
 * @param placing null unless the search placed the ranks; the bound is then that of the schedule's own placement
 */
public record Outcome(
        Schedule schedule,
        long time,
        Bound bound,
        long cycles,
        long generations,
        Duration foundAfter,
        boolean memoryLimited,
        @Nullable PlacementGain placing) {
    public Outcome(
            Schedule schedule, Bound bound, long cycles, long generations, Duration foundAfter, boolean memoryLimited) {
        this(schedule, schedule.time(), bound, cycles, generations, foundAfter, memoryLimited, null);
    }

    public int steps() {
        return schedule.length();
    }

    public boolean optimal() {
        return time == bound.time();
    }
}
