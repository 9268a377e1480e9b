package dev.lockstep.search.genetic;

import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.vc.VirtualChannels;
import dev.lockstep.simulate.Simulation;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.simulate.Simulator;
import java.util.Optional;

/** Gives a complete schedule its virtual channels, and runs it through the flit simulator. */
public final class CandidateEvaluator {
    private CandidateEvaluator() {}

    public static Optional<Incumbent> evaluate(PartialSchedule complete, int maxVcs) {
        return evaluate(complete.toSchedule(), complete, maxVcs);
    }

    /**
     * Empty if, without barriers, {@code maxVcs} do not keep the schedule free of deadlock.
     *
     * @throws IllegalStateException if a worm stalls under barriers or the network deadlocks, which is a fault of the search
     */
    public static Optional<Incumbent> evaluate(Schedule schedule, PartialSchedule routes, int maxVcs) {
        boolean barriers = schedule.model().sync() == Sync.BARRIER;
        return (barriers ? Optional.of(schedule) : VirtualChannels.assign(schedule, maxVcs)).map(safe -> {
            Simulation run = Simulator.run(safe, SimulationOptions.of(safe.model()));
            if (run.deadlock() != null || (barriers && run.stallCycles() > 0)) {
                throw new IllegalStateException("the search made a schedule for " + safe.problem() + " that "
                        + (run.deadlock() != null ? "deadlocks" : "stalls under barriers") + " in the simulator");
            }
            return new Incumbent(safe, safe.length(), run.cycles(), routes);
        });
    }
}
