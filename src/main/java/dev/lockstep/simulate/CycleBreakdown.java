package dev.lockstep.simulate;

/**
 * Where the cycles went along the critical path: the chain of worms, each waiting for the one before, that ends last.
 *
 * @param hops the heads' zero-load latency through routers and links
 * @param serialisation the rest of the flits following the head, waits for their own credits included
 * @param barriers the return of the last credits, and the barriers' own cost
 * @param waiting in a timed schedule, the start of the chain's first worm
 */
public record CycleBreakdown(
        long startup, long hops, long serialisation, long stalls, long barriers, long jitter, long waiting) {
    static final CycleBreakdown ZERO = new CycleBreakdown(0, 0, 0, 0, 0, 0, 0);

    public long total() {
        return startup + hops + serialisation + stalls + barriers + jitter + waiting;
    }

    /** A worm from the moment that its terminal could begin it until its delivery. */
    static CycleBreakdown ofWorm(long startup, long zeroLoadLatency, long serialisation, long lateness, long stall) {
        return new CycleBreakdown(startup, zeroLoadLatency - serialisation, serialisation, stall, 0, lateness, 0);
    }

    static CycleBreakdown ofBarrier(long cycles) {
        return new CycleBreakdown(0, 0, 0, 0, cycles, 0, 0);
    }

    static CycleBreakdown ofStall(long cycles) {
        return new CycleBreakdown(0, 0, 0, cycles, 0, 0, 0);
    }

    static CycleBreakdown ofWaiting(long cycles) {
        return new CycleBreakdown(0, 0, 0, 0, 0, 0, cycles);
    }

    CycleBreakdown plus(CycleBreakdown other) {
        return new CycleBreakdown(
                startup + other.startup,
                hops + other.hops,
                serialisation + other.serialisation,
                stalls + other.stalls,
                barriers + other.barriers,
                jitter + other.jitter,
                waiting + other.waiting);
    }
}
