package dev.lockstep.simulate;

import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.simulate.engine.RouterConfig;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's means to time a step between two barriers. Such a step finds the network empty and its arbiters at their
 * start, so it depends on no other. If its worms share no channel and no port, none can meet another in any allocator,
 * and each takes exactly its zero-load latency: then no flit is moved, and the engine is not even built.
 */
final class BarrierStepSimulator {
    private final Schedule schedule;
    private final SimulationOptions options;
    private final @Nullable TraceRecorder recorder;
    private final ChannelResolver paths;
    private @Nullable ScheduleWorkload stepper;
    private boolean deadlocked;

    BarrierStepSimulator(Schedule schedule, SimulationOptions options, @Nullable TraceRecorder recorder) {
        this.schedule = schedule;
        this.options = options;
        this.recorder = recorder;
        paths = new ChannelResolver(schedule);
    }

    /** By channel: the worms of the steps given so far. */
    int[] worms() {
        return paths.worms();
    }

    /** Times a step. Steps must ascend; those after a deadlock never begin, and are only checked and counted. */
    PartialSimulation run(int step) {
        paths.clear();
        boolean contended = paths.add(step);
        if (deadlocked || schedule.steps().get(step).isEmpty()) {
            return PartialSimulation.NOTHING;
        }
        if (!contended && !options.stepEveryFlit() && recorder == null) {
            return skip(step);
        }
        if (stepper == null) {
            stepper = new ScheduleWorkload(schedule, options, recorder);
        }
        PartialSimulation outcome = stepper.run(new WormTable(schedule, step, step + 1, paths.channels()));
        deadlocked = outcome.deadlock() != null;
        return outcome;
    }

    private PartialSimulation skip(int step) {
        RouterConfig router = options.router();
        List<Transfer> transfers = schedule.steps().get(step);
        long serialisation = router.serialisation(1);
        long end = -1;
        int lastHops = 0;
        int lastLateness = 0;
        for (Transfer transfer : transfers) {
            int lateness = options.lateness(step, transfer.sender());
            long delivery = lateness + router.headLatency(transfer.hops()) + serialisation;
            if (delivery > end) {
                end = delivery;
                lastHops = transfer.hops();
                lastLateness = lateness;
            }
        }
        return new PartialSimulation(
                CycleBreakdown.ofWorm(options, lastHops, lastLateness, 0), router.drain(), 0, transfers.size(), null);
    }
}
