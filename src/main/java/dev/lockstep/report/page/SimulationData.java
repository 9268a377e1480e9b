package dev.lockstep.report.page;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.simulate.Deadlock;
import dev.lockstep.simulate.Simulation;
import dev.lockstep.simulate.Trace;
import dev.lockstep.simulate.Trace.Worm;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The part of the page's data that comes from the simulator. What did not happen has no key. */
final class SimulationData {
    private SimulationData() {}

    static Map<String, Object> of(ScheduleAnalysis analysis) {
        Map<String, Object> data = new HashMap<>(Map.of("whyNoReplay", analysis.whyNoReplay()));
        Simulation simulation = analysis.simulation();
        if (simulation != null) {
            data.put("cycles", simulation.cycles());
            if (simulation.deadlock() != null) {
                data.put(
                        "deadlock",
                        waits(simulation.deadlock(), analysis.schedule().network()));
            }
        }
        if (analysis.trace() != null) {
            boolean slotted = analysis.schedule().model().switching() == Switching.TDM;
            data.put("replay", replay(analysis.trace(), analysis.options().router(), slotted));
        }
        return data;
    }

    private static List<Map<String, Object>> waits(Deadlock deadlock, Network network) {
        return deadlock.waits().stream()
                .map(wait -> Map.<String, Object>of(
                        "step", wait.step(),
                        "index", wait.index(),
                        "holds", wait.holds(),
                        "waitsFor", wait.waitsFor(),
                        "text", wait.describe(network)))
                .toList();
    }

    /** {@code crossing} is the cycles from one router's switch to the next router's buffer. */
    private static Map<String, Object> replay(Trace trace, RouterConfig router, boolean slotted) {
        List<Map<String, Object>> worms = trace.worms().stream()
                .filter(worm -> worm.started() != Trace.NEVER)
                .map(worm -> worm(worm, trace))
                .toList();
        int crossing = slotted ? 1 : 2 + router.linkLatency();
        long cycles = trace.simulation().cycles() + (trace.simulation().deadlock() == null ? 0 : crossing);
        return Map.of("cycles", cycles, "crossing", crossing, "buffer", router.buffer(), "worms", worms);
    }

    private static Map<String, Object> worm(Worm worm, Trace trace) {
        List<long[]> crossings = IntStream.rangeClosed(0, worm.hops())
                .mapToObj(hop -> IntStream.range(0, trace.flits())
                        .mapToLong(flit -> worm.crossed(hop, flit))
                        .filter(cycle -> cycle != Trace.NEVER)
                        .toArray())
                .toList();
        return Map.of(
                "step", worm.step(),
                "index", worm.index(),
                "start", worm.started(),
                "end", worm.delivered() == Trace.NEVER ? Long.MAX_VALUE : worm.delivered(),
                "route", IntStream.range(0, worm.hops()).map(worm::channel).toArray(),
                "crossings", crossings);
    }
}
