package dev.lockstep.format.network;

/** What the bandwidths and latencies of a network's links are wanted for. It decides what a bare number means. */
public enum FigureUse {
    /** Counting steps. Figures with units stay on the network, and the user is told if the links differ. */
    STEPS,

    /** The flit-level router. A bare latency is in cycles, and only latencies in cycles stay on the network. */
    CYCLES,

    /** A schedule in bytes. Every link needs a bandwidth, and every figure but zero needs its unit. */
    BYTES,

    /** Describing or converting the network. All figures with units stay on it. */
    DESCRIPTION
}
