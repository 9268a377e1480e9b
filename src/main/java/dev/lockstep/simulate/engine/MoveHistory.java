package dev.lockstep.simulate.engine;

import java.util.Arrays;

/** The segments that moved a flit, in each of the last cycles: a ring of bit sets, each with a spare word. */
final class MoveHistory {
    private final long[][] ring;
    private int current;

    MoveHistory(int length) {
        ring = new long[length][1];
    }

    int length() {
        return ring.length;
    }

    /** Begins a cycle, whose bit set is that of the oldest. */
    long[] advance() {
        current = current + 1 == ring.length ? 0 : current + 1;
        return ring[current];
    }

    long[] ago(int cycles) {
        return ring[current >= cycles ? current - cycles : current - cycles + ring.length];
    }

    void grow(int words) {
        Arrays.setAll(ring, cycle -> Arrays.copyOf(ring[cycle], words + 1));
    }
}
