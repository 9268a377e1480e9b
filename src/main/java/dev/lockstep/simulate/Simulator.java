package dev.lockstep.simulate;

import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.simulate.engine.LinkLatencies;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a schedule, valid or not, and says how long it takes, what stalls and whether it deadlocks. Only a schedule that
 * names a channel or a virtual channel that does not exist is refused.
 *
 * <p>Under barriers a step without contention costs O(hops); any other step, a schedule without barriers and a timed one move
 * flits. That costs O(flits * hops) at most, and less where long worms flow in a pattern that repeats.
 * The result does not depend on the threads or on which steps were skipped.
 */
public final class Simulator {
    /** Fewer transfers than this are not worth a second thread. */
    private static final int MIN_TRANSFERS_PER_THREAD = 256;

    private Simulator() {}

    public static Simulation run(Schedule schedule, SimulationOptions options) {
        if (schedule.model().switching() == Switching.TDM) {
            return new TdmSimulator(schedule, false).run().simulation();
        }
        return schedule.model().sync() != Sync.BARRIER
                ? withoutBarriers(schedule, options, null)
                : underBarriers(schedule, options);
    }

    /** Runs a schedule on one thread, moving every flit, and keeps the history of each worm. */
    public static Trace trace(Schedule schedule, SimulationOptions options) {
        if (schedule.model().switching() == Switching.TDM) {
            return new TdmSimulator(schedule, true).run();
        }
        TraceRecorder recorder = new TraceRecorder(schedule, options);
        if (schedule.model().sync() != Sync.BARRIER) {
            Simulation simulation = withoutBarriers(schedule, options, recorder);
            recorder.end(0);
            return recorder.toTrace(simulation);
        }
        BarrierStepSimulator simulator = new BarrierStepSimulator(schedule, options, recorder);
        PartialSimulation whole = PartialSimulation.EMPTY;
        int steps = usedSteps(schedule);
        for (int step = 0; step < steps; step++) {
            PartialSimulation part = simulator.run(step);
            whole = join(whole, step, part, options);
            if (!part.equals(PartialSimulation.EMPTY)) {
                recorder.end(whole.breakdown().total() - part.breakdown().total());
            }
        }
        return recorder.toTrace(whole.toSimulation(schedule.transfers(), simulator.wormsPerChannel(), options.flits()));
    }

    private static Simulation withoutBarriers(
            Schedule schedule, SimulationOptions options, @Nullable TraceRecorder recorder) {
        ChannelResolver resolver = new ChannelResolver(schedule);
        int steps = schedule.steps().size();
        for (int step = 0; step < steps; step++) {
            resolver.add(step);
        }
        LinkLatencies links = new LinkLatencies(schedule.network(), options.router());
        WormTable worms = new WormTable(schedule, 0, steps, resolver.channels(), links);
        if (schedule.model().isTimed()) {
            TimedHopPlanner planner = new TimedHopPlanner(schedule, worms, links);
            planner.chooseLanes();
            planner.chooseVcs();
        }
        PartialSimulation part = new ScheduleWorkload(schedule, options, links, recorder).run(worms);
        return part.toSimulation(
                schedule.transfers(), worms.wormsPerChannel(schedule.network().channels()), options.flits());
    }

    /** The steps are assigned to the threads round-robin. */
    private static Simulation underBarriers(Schedule schedule, SimulationOptions options) {
        PartialSimulation[] parts = new PartialSimulation[usedSteps(schedule)];
        int transfers = schedule.transfers();
        int threads =
                Math.max(1, Math.min(options.threads(), Math.min(parts.length, transfers / MIN_TRANSFERS_PER_THREAD)));
        IntStream threadIds = IntStream.range(0, threads);
        List<int[]> loads = (threads > 1 ? threadIds.parallel() : threadIds)
                .mapToObj(thread -> {
                    BarrierStepSimulator simulator = new BarrierStepSimulator(schedule, options, null);
                    for (int step = thread; step < parts.length; step += threads) {
                        parts[step] = simulator.run(step);
                    }
                    return simulator.wormsPerChannel();
                })
                .toList();
        int[] worms = loads.get(0);
        loads.subList(1, threads).forEach(more -> Arrays.setAll(worms, channel -> worms[channel] + more[channel]));
        PartialSimulation whole = PartialSimulation.EMPTY;
        for (int step = 0; step < parts.length; step++) {
            whole = join(whole, step, parts[step], options);
        }
        return whole.toSimulation(transfers, worms, options.flits());
    }

    private static PartialSimulation join(
            PartialSimulation before, int step, PartialSimulation part, SimulationOptions options) {
        return before.deadlock() != null ? before : before.then(step == 0 ? 0 : options.barrier(), part);
    }

    /** The steps up to the last that has a transfer. */
    private static int usedSteps(Schedule schedule) {
        int steps = schedule.steps().size();
        while (steps > 0 && schedule.steps().get(steps - 1).isEmpty()) {
            steps--;
        }
        return steps;
    }
}
