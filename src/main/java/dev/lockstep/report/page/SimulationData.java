package dev.lockstep.report.page;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.simulate.Deadlock;
import dev.lockstep.simulate.Simulation;
import dev.lockstep.simulate.Trace;
import dev.lockstep.simulate.Trace.Worm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The part of the page's data that comes from the flit simulator. What did not happen has no key. */
final class SimulationData {
    private SimulationData() {}

    static Map<String, Object> of(ScheduleAnalysis analysis, DrawnSchedule drawing) {
        Map<String, Object> data = new HashMap<>(Map.of("whyNoReplay", analysis.whyNoReplay()));
        Simulation simulation = analysis.simulation();
        if (simulation != null) {
            data.put("cycles", simulation.cycles());
            if (simulation.deadlock() != null) {
                data.put("deadlock", waits(simulation.deadlock(), drawing));
            }
        }
        if (analysis.trace() != null) {
            data.put("replay", replay(analysis.trace(), analysis.schedule().model(), drawing));
        }
        return data;
    }

    private static List<Map<String, Object>> waits(Deadlock deadlock, DrawnSchedule drawing) {
        return deadlock.waits().stream()
                .map(wait -> Map.<String, Object>of(
                        "number", drawing.number(wait.step(), wait.index()),
                        "holds", wait.holds(),
                        "waitsFor", wait.waitsFor(),
                        "text", wait.describe(drawing.network())))
                .toList();
    }

    /** {@code crossing} has for each channel the cycles from a switch to the next buffer, and then for an ejection. */
    private static Map<String, Object> replay(Trace trace, Model model, DrawnSchedule drawing) {
        RouterConfig router = model.flitCosts().router();
        Network network = drawing.network();
        int[] crossing = IntStream.concat(
                        IntStream.range(0, network.channels())
                                .map(channel -> router.flitLatency(
                                        network.figures(channel).cyclesOr(router.linkLatency()))),
                        IntStream.of(RouterConfig.EJECTION))
                .map(cycles -> model.switching() == Switching.TDM ? 1 : cycles)
                .toArray();
        // After a deadlock's last move, the flits still run to the end of their channels.
        int settling = trace.simulation().deadlock() == null
                ? 0
                : Arrays.stream(crossing).max().orElseThrow();
        List<Map<String, Object>> worms = trace.worms().stream()
                .filter(worm -> worm.started() != Trace.NEVER)
                .map(worm -> worm(worm, trace.flits(), drawing))
                .toList();
        return Map.of(
                "cycles",
                trace.simulation().cycles() + settling,
                "crossing",
                crossing,
                "buffer",
                router.buffer(),
                "flits",
                trace.flits(),
                "worms",
                worms);
    }

    private static Map<String, Object> worm(Worm worm, int flits, DrawnSchedule drawing) {
        return Map.of(
                "number", drawing.number(worm.step(), worm.index()),
                "start", worm.started(),
                "delivered", worm.delivered(),
                "route", IntStream.range(0, worm.hops()).map(worm::channel).toArray(),
                "bursts",
                        IntStream.rangeClosed(0, worm.hops())
                                .mapToObj(hop -> bursts(worm, hop, flits))
                                .toList());
    }

    /** The half-open intervals of cycles in which a worm's flits set out over a hop, as a flat list of their ends. */
    private static List<Long> bursts(Worm worm, int hop, int flits) {
        List<Long> ends = new ArrayList<>();
        for (int flit = 0; flit < flits && worm.crossed(hop, flit) != Trace.NEVER; flit++) {
            long cycle = worm.crossed(hop, flit);
            if (!ends.isEmpty() && ends.get(ends.size() - 1) == cycle) {
                ends.set(ends.size() - 1, cycle + 1);
            } else {
                ends.addAll(List.of(cycle, cycle + 1));
            }
        }
        return ends;
    }
}
