package dev.lockstep.schedule;

/** What moving data costs, beside the figures of the network's own channels. */
public sealed interface Costs {
    /**
     * Worms of flits through routers, in cycles.
     *
     * @param startup the cycles for which a message holds its injection port before its head can leave
     * @param barrier the cycles that a barrier adds once it has opened
     */
    record Flits(RouterConfig router, int startup, int barrier) implements Costs {
        public static final int MAX_COST = 1_000_000;
        public static final Flits DEFAULT = new Flits(RouterConfig.DEFAULT, 0, 0);

        public Flits {
            RouterConfig.requireRange("--startup", startup, 0, MAX_COST);
            RouterConfig.requireRange("--barrier", barrier, 0, MAX_COST);
        }
    }

    /**
     * Bytes over channels with a bandwidth, in picoseconds.
     *
     * @param startup the time for which a transfer uses its first channel before its data leaves
     * @param holdLatency whether a transfer uses every channel of its path from its start to its arrival
     * @param packing whether a transfer may carry several pieces
     */
    record Bytes(long startup, boolean holdLatency, boolean packing) implements Costs {
        public static final Bytes DEFAULT = new Bytes(0, false, true);
    }
}
