package dev.lockstep.workflow;

import dev.lockstep.input.Plural;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.simulate.Simulation;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.simulate.Simulator;
import dev.lockstep.simulate.message.MessageSimulator;
import java.util.Optional;

/** Holds a timed schedule against the simulator of its model, which knows nothing of the validator's rules. */
public final class TimedReplay {
    private TimedReplay() {}

    /** How the run departs from the times that the schedule promises; empty if it keeps them. */
    public static Optional<String> deviation(Schedule timed) {
        if (timed.collective().isSized()) {
            return MessageSimulator.run(timed).onTime()
                    ? Optional.empty()
                    : Optional.of("its transfers do not arrive on time in the message simulator");
        }
        Simulation run = Simulator.run(timed, SimulationOptions.of(timed.model()));
        long promised = timed.time();
        return run.deadlock() == null && run.stallCycles() == 0 && run.cycles() == promised
                ? Optional.empty()
                : Optional.of("it promises " + Plural.count(promised, "cycle") + ", and the flit simulator took "
                        + run.cycles() + " with " + run.stallCycles() + " stalled");
    }
}
