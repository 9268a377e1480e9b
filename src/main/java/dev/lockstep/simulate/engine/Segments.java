package dev.lockstep.simulate.engine;

import java.util.Arrays;

/**
 * The live parts of all worms. A segment is one worm's stay in one virtual channel's buffer, or at its source. A buffer
 * holds one worm at a time, so counters stand for its flits, and memory follows the worms rather than the network.
 *
 * <p>A segment is an offset into two arrays of records: {@code flow}, which each flit touches, and {@code route}, which
 * only heads and tails do.
 */
final class Segments {
    static final int STRIDE = 8;

    /** No segment. Its record takes the flits that leave the network; it has no credits, so it never asks to move. */
    static final int NONE = 0;

    /** The {@link #IN} of a segment at its source. */
    static final int SOURCE = -1;

    /** Flow: flits in the buffer. */
    static final int FLITS = 0;
    /** Flow: free slots in the next buffer; none until that is allocated. */
    static final int CREDITS = 1;
    /** Flow: flits that have yet to leave; 0 in a record that is not in use. */
    static final int LEFT = 2;
    /** Flow: the segment towards the head. */
    static final int NEXT = 3;
    /** Flow: the segment towards the tail, for as long as that needs credits. */
    static final int PREVIOUS = 4;
    /** Flow: the wire that leads here. */
    static final int IN = 5;
    /** Flow: the wire that leads on. */
    static final int OUT = 6;
    /** Flow: the input port and, in the low bits, the virtual channel. */
    static final int INPUT = 7;

    /** Route: whose segment this is. */
    static final int WORM = 0;
    /** Route: the channels behind it; -1 at the source. */
    static final int HOP = 1;
    /** Route: the head's {@link Request}. */
    static final int WANTED = 2;
    /** Route: the next head that waits for the same wire, or the next free record. */
    static final int LINK = 3;
    /** Route: 1 while the head waits for a virtual channel. */
    static final int WAITING = 4;
    /** Route: the virtual channel taken on {@link #OUT}; during allocation the best one offered, or -1. */
    static final int OUT_VC = 5;

    int[] flow = new int[64 * STRIDE];
    int[] route = new int[64 * STRIDE];
    private int end = STRIDE;
    private int free = NONE;

    /** Starts an empty segment through which so many flits will pass. This may replace both arrays. */
    int open(int worm, int hop, int flits, int previous, int wire, int input) {
        int segment = take();
        flow[segment + FLITS] = 0;
        flow[segment + CREDITS] = 0;
        flow[segment + LEFT] = flits;
        flow[segment + NEXT] = NONE;
        flow[segment + PREVIOUS] = previous;
        flow[segment + IN] = wire;
        flow[segment + INPUT] = input;
        route[segment + WORM] = worm;
        route[segment + HOP] = hop;
        return segment;
    }

    void close(int segment) {
        route[segment + LINK] = free;
        free = segment;
    }

    /** Every live segment lies below this offset. */
    int end() {
        return end;
    }

    int vc(int segment) {
        return flow[segment + INPUT] & Fabric.VC_MASK;
    }

    void sortByWorm(IntList list) {
        long[] keys = new long[list.size];
        Arrays.setAll(keys, i -> (long) route[list.items[i] + WORM] << Integer.SIZE | list.items[i]);
        Arrays.sort(keys);
        for (int i = 0; i < keys.length; i++) {
            list.items[i] = (int) keys[i];
        }
    }

    private int take() {
        int segment = free;
        if (segment != NONE) {
            free = route[segment + LINK];
            return segment;
        }
        if (end == flow.length) {
            flow = Arrays.copyOf(flow, 2 * end);
            route = Arrays.copyOf(route, 2 * end);
        }
        end += STRIDE;
        return end - STRIDE;
    }
}
