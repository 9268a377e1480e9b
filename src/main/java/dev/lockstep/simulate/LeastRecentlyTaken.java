package dev.lockstep.simulate;

/** Numbered resources, of which a worm of a timed schedule takes the free one that was taken least recently. */
final class LeastRecentlyTaken {
    private final long[] freeFrom;
    private final long[] takenAs;
    private long takings;

    LeastRecentlyTaken(int resources) {
        freeFrom = new long[resources];
        takenAs = new long[resources];
    }

    /** Whether one is to be preferred to another in some cycle. If neither is free, that which is free sooner is. */
    boolean isBetter(int one, int other, long cycle) {
        long wait = Math.max(cycle, freeFrom[one]) - Math.max(cycle, freeFrom[other]);
        return wait < 0 || (wait == 0 && takenAs[one] < takenAs[other]);
    }

    /** Takes one up to and including a cycle. */
    void take(int resource, long lastCycle) {
        freeFrom[resource] = Math.max(freeFrom[resource], lastCycle + 1);
        takenAs[resource] = ++takings;
    }
}
