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
 * @param bound proven here; null if the schedule is invalid
 * @param claimed a higher bound that the file states and that nothing has rechecked
 * @param simulation null if the schedule is in bytes, or uses a channel that does not exist
 * @param trace null if, besides, the schedule is too large to replay
 * @param whyNoReplay in words, where there is no trace
 */
public record ScheduleAnalysis(
        Schedule schedule,
        Verdict verdict,
        @Nullable Bound bound,
        @Nullable Bound claimed,
        @Nullable Simulation simulation,
        @Nullable Trace trace,
        String whyNoReplay) {

    /** Simulates the schedule on the router of its model, and keeps every flit's moves if they are few enough. */
    public static ScheduleAnalysis of(
            Schedule schedule, Verdict verdict, @Nullable Bound bound, @Nullable Bound claimed) {
        if (schedule.collective().isSized()) {
            return new ScheduleAnalysis(
                    schedule, verdict, bound, claimed, null, null, "A schedule in bytes has no flits");
        }
        SimulationOptions options = SimulationOptions.of(schedule.model());
        Trace trace = null;
        Simulation simulation = null;
        String whyNoReplay = "Too many flits to replay: try fewer --flits";
        try {
            trace = PageLimits.replayable(schedule, options.flits()) ? Simulator.trace(schedule, options) : null;
            simulation = trace == null ? Simulator.run(schedule, options) : trace.simulation();
        } catch (InputException unrunnable) {
            whyNoReplay = "No replay: " + unrunnable.getMessage();
        }
        return new ScheduleAnalysis(schedule, verdict, bound, claimed, simulation, trace, whyNoReplay);
    }
}
