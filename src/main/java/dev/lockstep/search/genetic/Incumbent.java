package dev.lockstep.search.genetic;

import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.kernel.PartialSchedule;
import java.util.Comparator;

/**
 * A complete schedule that has run through the simulator without a fault.
 *
 * @param routes the same schedule for the operators; it may lack some routes if the schedule came from a prover
 */
public record Incumbent(Schedule schedule, int steps, long cycles, PartialSchedule routes) implements Candidate {
    /** The best first: by virtual channels, of which only a failed search needs more than the model has; steps; cycles. */
    public static final Comparator<Incumbent> ORDER = Comparator.comparingInt(Incumbent::vcs)
            .thenComparingInt(Incumbent::steps)
            .thenComparingLong(Incumbent::cycles);

    public int vcs() {
        return schedule.model().vcs();
    }

    @Override
    public long time() {
        return steps;
    }
}
