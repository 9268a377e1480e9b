package dev.lockstep.experiment.table;

import dev.lockstep.schedule.Problem;
import dev.lockstep.workflow.compare.Baselines;
import dev.lockstep.workflow.compare.rival.Rival;
import java.util.Comparator;
import java.util.Optional;

/** The fastest textbook schedule for a timed problem, with its simulated time in the problem's unit. */
public record BaselineTime(String name, long time) {

    /** Empty for a problem in steps, and where no textbook schedule can be timed. The result is the same anywhere. */
    public static Optional<BaselineTime> fastest(Problem problem) {
        return !problem.model().isTimed()
                ? Optional.empty()
                : Baselines.timed(problem, 1).timed().stream()
                        .min(Comparator.comparingLong(Rival::time))
                        .map(rival -> new BaselineTime(rival.name(), rival.time()));
    }
}
