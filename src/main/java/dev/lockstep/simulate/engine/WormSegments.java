package dev.lockstep.simulate.engine;

import java.util.Arrays;
import java.util.BitSet;

/**
 * The parts of all live worms. A segment is the state of one worm at its source or in one virtual channel's buffer. A
 * worm's segments have consecutive numbers, from its source to its last router, so memory follows the worms rather than
 * the network. Each has a record in {@code fields}, which is filled in when the head gets there.
 */
final class WormSegments {
    static final int STRIDE = 8;

    /** Ends a list of heads. Segment 0 can only be a source, so it is never one of them. */
    static final int NONE = 0;

    /** The wire that leads here. */
    static final int IN = 0;
    /** The wire that leads on. */
    static final int OUT = 1;
    /** The input port and, in the low bits, the virtual channel. */
    static final int INPUT = 2;
    /** The worm that the segment belongs to. */
    static final int WORM = 3;
    /** The channels behind it; -1 at the source. */
    static final int HOP = 4;
    /** The head's {@link VcRequest}. */
    static final int REQUEST = 5;
    /** The next head that waits for the same wire. */
    static final int NEXT_WAITER = 6;
    /** The virtual channel taken on {@link #OUT}; during allocation the best one granted, or -1. */
    static final int OUT_VC = 7;

    int[] fields = {};
    private final BitSet used = new BitSet();
    private int live;
    private int nextFit;

    /**
     * Allocates consecutive segments for a worm by next fit, and returns the first. Worms end in roughly the order in
     * which they began, so the search goes on from where it last stopped, and starts again when the numbers in use
     * would get too sparse.
     */
    int allocate(int count) {
        live += count;
        int first = findFreeRange(nextFit, count);
        if (first + count - 1 > ((live + live / 4) | (Long.SIZE - 1))) {
            first = findFreeRange(0, count);
        }
        nextFit = first + count;
        used.set(first, nextFit);
        if (nextFit * STRIDE > fields.length) {
            grow();
        }
        return first;
    }

    /** Frees the worm that ends in this segment. */
    void free(int last) {
        int count = get(last, HOP) + 2;
        live -= count;
        used.clear(last + 1 - count, last + 1);
    }

    /** The number of words of 64 segments that cover all that are in use. */
    int words() {
        return (used.length() + Long.SIZE - 1) / Long.SIZE;
    }

    int get(int segment, int field) {
        return fields[segment * STRIDE + field];
    }

    void set(int segment, int field, int value) {
        fields[segment * STRIDE + field] = value;
    }

    /** The wire that leads here and, in the low bits, the virtual channel. */
    int heldVc(int segment) {
        return get(segment, IN) << RouterWiring.VC_BITS | (get(segment, INPUT) & RouterWiring.VC_MASK);
    }

    void sortByWorm(IntList list) {
        long[] keys = new long[list.size];
        Arrays.setAll(keys, i -> (long) get(list.items[i], WORM) << Integer.SIZE | list.items[i]);
        Arrays.sort(keys);
        for (int i = 0; i < keys.length; i++) {
            list.items[i] = (int) keys[i];
        }
    }

    private void grow() {
        fields = Arrays.copyOf(fields, 2 * nextFit * STRIDE);
    }

    private int findFreeRange(int from, int count) {
        int first = used.nextClearBit(from);
        for (int end = used.nextSetBit(first); end >= 0 && end < first + count; end = used.nextSetBit(first)) {
            first = used.nextClearBit(end);
        }
        return first;
    }
}
