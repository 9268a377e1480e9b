package dev.lockstep.simulate;

import org.jspecify.annotations.Nullable;

/** Computes the stalls and the critical path from the recorded times of simulated worms. */
record CriticalPathAnalysis(WormTable worms, SimulationOptions options) {
    PartialSimulation result(@Nullable Deadlock deadlock, long lastMove, long lastRelease) {
        int last = -1;
        int delivered = 0;
        long stalls = 0;
        for (int worm = 0; worm < worms.count(); worm++) {
            if (worms.delivered[worm] >= 0) {
                delivered++;
                stalls += stall(worm);
                last = last < 0 || worms.delivered[worm] > worms.delivered[last] ? worm : last;
            }
        }
        CycleBreakdown path = last < 0 ? CycleBreakdown.ZERO : criticalPath(last);
        path = path.plus(CycleBreakdown.ofStall(Math.max(0, lastMove - path.total())));
        return new PartialSimulation(path, lastRelease - path.total(), stalls, delivered, deadlock);
    }

    private long stall(int worm) {
        return worms.delivered[worm] - worms.created[worm] - worms.zeroLoadLatency(worm);
    }

    private int lateness(int worm) {
        return worms.lateness(worm, options);
    }

    /** Walks back from a delivery, each time to the injection or delivery that let the worm begin. */
    private CycleBreakdown criticalPath(int last) {
        CycleBreakdown path = CycleBreakdown.ZERO;
        long end = worms.delivered[last];
        for (int worm = last; worm >= 0; worm = worms.causes[worm]) {
            CycleBreakdown part = end == worms.delivered[worm] ? untilDelivered(worm) : untilInjected(worm);
            path = path.plus(part);
            end -= part.total();
        }
        return path;
    }

    /** A timed worm counts from the delivery that it waited for, or else from cycle 0. */
    private CycleBreakdown untilDelivered(int worm) {
        long alone = worms.zeroLoadLatency(worm);
        long serialisation = worms.serialisation(worm);
        int cause = worms.causes[worm];
        if (worms.isTimed() && cause >= 0) {
            long stall = worms.delivered[worm] - worms.delivered[cause] - options.startup() - alone;
            return CycleBreakdown.ofWorm(options.startup(), alone, serialisation, 0, stall);
        }
        return CycleBreakdown.ofWorm(options.startup(), alone, serialisation, lateness(worm), stall(worm))
                .plus(CycleBreakdown.ofWaiting(worms.isTimed() ? worms.transfers[worm].start() : 0));
    }

    /** A worm may also stall after its tail has left, so only the time beyond a cycle a flit can count as stall. */
    private CycleBreakdown untilInjected(int worm) {
        long span = worms.injected[worm] + 1 - worms.created[worm];
        long stall = Math.min(span - options.flits(), worms.delivered[worm] < 0 ? span : stall(worm));
        return new CycleBreakdown(options.startup(), 0, span - stall, stall, 0, lateness(worm), 0);
    }
}
