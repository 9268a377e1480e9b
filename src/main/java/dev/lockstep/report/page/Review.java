package dev.lockstep.report.page;

import dev.lockstep.input.InputException;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.simulate.Simulation;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.simulate.Simulator;
import dev.lockstep.simulate.Trace;
import dev.lockstep.validate.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * A schedule with what the validator, the bounds and the simulator say of it.
 *
 * @param bound null if the problem has no schedule at all
 * @param simulation null if the schedule uses a channel that does not exist
 * @param trace null if, besides, the schedule is too large to replay
 * @param whyNoReplay in words, where there is no trace
 */
public record Review(
        Schedule schedule,
        Verdict verdict,
        @Nullable Bound bound,
        SimulationOptions options,
        @Nullable Simulation simulation,
        @Nullable Trace trace,
        String whyNoReplay) {

    /** Simulates the schedule, and keeps every flit's moves if they are few enough. */
    public static Review of(Schedule schedule, Verdict verdict, @Nullable Bound bound, SimulationOptions options) {
        try {
            if (Sizes.replayable(schedule, options.flits())) {
                Trace trace = Simulator.trace(schedule, options);
                return new Review(schedule, verdict, bound, options, trace.simulation(), trace, "");
            }
            Simulation simulation = Simulator.run(schedule, options);
            return new Review(schedule, verdict, bound, options, simulation, null, "Too many flits to replay");
        } catch (InputException unrunnable) {
            return new Review(schedule, verdict, bound, options, null, null, "Cannot run: " + unrunnable.getMessage());
        }
    }
}
