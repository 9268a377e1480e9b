package dev.lockstep.simulate;

import dev.lockstep.schedule.LoneWorm;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.simulate.engine.LinkLatencies;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Simulates steps between two barriers, on one thread. Such a step finds the network empty and its arbiters reset, so
 * it depends on no other. If its worms share no channel and no port, none can meet another in any allocator, and each
 * takes exactly its zero-load latency: then no flit is moved, and the engine is not even built.
 */
final class BarrierStepSimulator {
    private final Schedule schedule;
    private final SimulationOptions options;
    private final @Nullable TraceRecorder recorder;
    private final ChannelResolver resolver;
    private final LinkLatencies links;
    private @Nullable ScheduleWorkload workload;
    private boolean deadlocked;

    BarrierStepSimulator(Schedule schedule, SimulationOptions options, @Nullable TraceRecorder recorder) {
        this.schedule = schedule;
        this.options = options;
        this.recorder = recorder;
        resolver = new ChannelResolver(schedule);
        links = new LinkLatencies(schedule.network(), options.router());
    }

    /** By channel: the worms of the steps given so far. */
    int[] wormsPerChannel() {
        return resolver.wormsPerChannel();
    }

    /** Times a step. Steps must ascend; those after a deadlock never begin, and are only checked and counted. */
    PartialSimulation run(int step) {
        resolver.clear();
        boolean contended = resolver.add(step);
        if (deadlocked || schedule.steps().get(step).isEmpty()) {
            return PartialSimulation.EMPTY;
        }
        if (!contended && recorder == null) {
            return links.isUniform() ? zeroLoadTiming(step) : zeroLoadTiming(worms(step));
        }
        if (workload == null) {
            workload = new ScheduleWorkload(schedule, options, links, recorder);
        }
        PartialSimulation result = workload.run(worms(step));
        deadlocked = result.deadlock() != null;
        return result;
    }

    private WormTable worms(int step) {
        return new WormTable(schedule, step, step + 1, resolver.channels(), links);
    }

    /** Where links differ, the last credit need not be that of the last worm, nor of a worm's last hop. */
    private PartialSimulation zeroLoadTiming(WormTable worms) {
        RouterConfig router = options.router();
        long lastRelease = 0;
        for (int worm = 0; worm < worms.count(); worm++) {
            LoneWorm alone = worms.alone(worm);
            long created = (long) worms.lateness(worm, options) + options.startup();
            worms.created[worm] = created;
            worms.delivered[worm] = created + alone.latency();
            worms.causes[worm] = -1;
            lastRelease = Math.max(lastRelease, created + alone.tail(alone.hops()) + router.ejectionCreditLoop());
            for (int hop = 0; hop < alone.hops(); hop++) {
                int credit = router.creditLatency(links.of(worms.channel(worm, hop)));
                lastRelease = Math.max(lastRelease, created + alone.tail(hop + 1) + credit);
            }
        }
        return new CriticalPathAnalysis(worms, options).result(null, 0, lastRelease);
    }

    private PartialSimulation zeroLoadTiming(int step) {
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
                CycleBreakdown.ofWorm(
                        options.startup(), router.zeroLoadLatency(lastHops), serialisation, lastLateness, 0),
                router.drain(),
                0,
                transfers.size(),
                null);
    }
}
