package dev.lockstep.search.genetic;

import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.genome.Draft;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A complete schedule that has run through the simulator without a fault.
 *
 * @param draft where it came from, or null if it came from outside the species
 */
public record Finalist(
        Schedule schedule, int steps, long cycles, @Nullable Draft draft) {
    /** The best first. More virtual channels than the user has come last, then more steps, then more cycles. */
    public static final Comparator<Finalist> ORDER = Comparator.comparingInt(Finalist::vcs)
            .thenComparingInt(Finalist::steps)
            .thenComparingLong(Finalist::cycles);

    public int vcs() {
        return schedule.model().vcs();
    }
}
