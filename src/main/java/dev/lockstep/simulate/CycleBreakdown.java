package dev.lockstep.simulate;

/**
 * Where the cycles went along the critical path: the chain of worms, each waiting for the one before, that ends last.
 *
 * @param hops the heads' zero-load latency through routers and links
 * @param serialisation the rest of the flits following the head, waits for their own credits included
 * @param barriers the return of the last credits, and the barriers' own cost
 */
public record CycleBreakdown(long startup, long hops, long serialisation, long stalls, long barriers, long jitter) {
    static final CycleBreakdown ZERO = new CycleBreakdown(0, 0, 0, 0, 0, 0);

    public long total() {
        return startup + hops + serialisation + stalls + barriers + jitter;
    }

    /** A worm from the moment that its terminal could begin the step until its delivery. */
    static CycleBreakdown ofWorm(SimulationOptions options, int hops, long lateness, long stall) {
        return new CycleBreakdown(
                options.startup(),
                options.router().headLatency(hops),
                options.router().serialisation(hops),
                stall,
                0,
                lateness);
    }

    static CycleBreakdown ofBarrier(long cycles) {
        return new CycleBreakdown(0, 0, 0, 0, cycles, 0);
    }

    static CycleBreakdown ofStall(long cycles) {
        return new CycleBreakdown(0, 0, 0, cycles, 0, 0);
    }

    CycleBreakdown plus(CycleBreakdown other) {
        return new CycleBreakdown(
                startup + other.startup,
                hops + other.hops,
                serialisation + other.serialisation,
                stalls + other.stalls,
                barriers + other.barriers,
                jitter + other.jitter);
    }
}
