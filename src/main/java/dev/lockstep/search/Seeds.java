package dev.lockstep.search;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import java.util.List;

/** Schedules that were made elsewhere, from which a timed search may start. */
@FunctionalInterface
public interface Seeds {
    Seeds NONE = (problem, maxTime, effort) -> List.of();

    /** Schedules of steps or timed ones for a problem's collective, with any chunks. Their transfers may contend. Those that are known to take more than some time are left out. */
    List<Schedule> make(Problem problem, long maxTime, Effort effort);
}
