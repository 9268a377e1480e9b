package dev.lockstep.simulate.engine;

import dev.lockstep.graph.MinHeap;

/** Numbered events at future cycles, earliest first and then by number. */
public final class EventQueue {
    /** Later than any event. */
    public static final long NEVER = Long.MAX_VALUE;

    private static final int EVENT_BITS = 21;

    private final MinHeap heap = new MinHeap(EVENT_BITS);

    /** Adds an event below 2^21, which exceeds twice the wires, for a cycle below 2^42. */
    public void add(long cycle, int event) {
        heap.push(cycle, event);
    }

    /** The cycle of the earliest event, or {@link #NEVER}. */
    public long nextCycle() {
        return heap.minKey();
    }

    /** Removes and returns the earliest event. */
    public int poll() {
        return heap.pop();
    }
}
