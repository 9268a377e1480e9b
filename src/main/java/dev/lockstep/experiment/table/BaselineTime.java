package dev.lockstep.experiment.table;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.workflow.compare.Comparison;
import dev.lockstep.workflow.compare.rival.Rivals;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The fastest textbook schedule for a timed problem, with its simulated time in the problem's unit. */
public record BaselineTime(String name, long time) {
    private static final long TUNING_EFFORT = 5_000 * Effort.MILLISECOND;

    /** Empty for a problem in steps, and where no textbook schedule can be timed. The result is the same anywhere. */
    public static Optional<BaselineTime> fastest(Problem problem) {
        Stream<BaselineTime> all = switch (problem.model().unit()) {
            case STEP -> Stream.empty();
            case CYCLE -> Stream.of(Model.Sync.BARRIER, Model.Sync.NONE).map(sync -> inCycles(problem, sync));
            case PICOSECOND ->
                Rivals.of(problem, Effort.of(TUNING_EFFORT)).timed().stream()
                        .map(rival -> new BaselineTime(rival.name(), rival.time()));
        };
        return all.min(Comparator.comparingLong(BaselineTime::time));
    }

    private static BaselineTime inCycles(Problem problem, Model.Sync sync) {
        SimulationOptions machine = SimulationOptions.of(problem.model());
        Schedule empty = new Schedule(
                problem.withModel(problem.model().withSync(sync, problem.model().vcs())), List.of());
        Comparison.ComparedSchedule best = Comparison.of(empty, List.of(machine.flits()), machine, share -> {})
                .bestTextbook(0);
        return new BaselineTime(
                best.name() + (sync == Model.Sync.NONE ? ", no barriers" : ""),
                best.cycles().get(0));
    }
}
