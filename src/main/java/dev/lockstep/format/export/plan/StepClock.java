package dev.lockstep.format.export.plan;

import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.LoneWorm;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.TransferTimes;
import java.util.Arrays;
import java.util.stream.IntStream;

/** When the transfers of a schedule arrive and free their first channel, and which step is the first after that. */
public final class StepClock {
    private final Problem problem;
    private final long[] starts;

    public StepClock(Schedule schedule) {
        problem = schedule.problem();
        starts = IntStream.range(0, schedule.steps().size())
                .mapToLong(step -> problem.model().isTimed()
                        ? schedule.steps().get(step).get(0).start()
                        : step)
                .toArray();
    }

    /** From when its receiver may send on what a transfer of a step carries, in the model's unit. */
    public long arrival(int step, Transfer transfer) {
        if (problem.model().isTimed()) {
            return TransferTimes.arrival(problem, transfer);
        }
        return step + 1L + (problem.model().switching() == Switching.TDM ? transfer.hops() : 0);
    }

    /** When a transfer of a step has left its first channel. */
    long release(int step, Transfer transfer) {
        Model model = problem.model();
        if (!model.isTimed()) {
            return step + 1L;
        }
        if (model.costs() instanceof Costs.Bytes costs) {
            return costs.holdLatency()
                    ? arrival(step, transfer)
                    : transfer.start() + costs.startup() + TransferTimes.duration(problem, transfer);
        }
        return transfer.start()
                + model.flitCosts().startup()
                + LoneWorm.of(problem, transfer).tail(-1)
                + 1;
    }

    /** The first step that does not start before a time, or the number of steps if all do. */
    public int stepAt(long time) {
        int found = Arrays.binarySearch(starts, time);
        return found >= 0 ? found : -found - 1;
    }
}
