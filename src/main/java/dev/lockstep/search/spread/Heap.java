package dev.lockstep.search.spread;

import java.util.Arrays;

/** A binary heap of numbers below 2^24, each under a key. An entry is one long, the key in its upper 40 bits. */
final class Heap {
    private static final int VALUE_BITS = 24;
    static final int MAX_VALUES = 1 << VALUE_BITS;

    private long[] entries = new long[256];
    private int size;

    void clear() {
        size = 0;
    }

    boolean isEmpty() {
        return size == 0;
    }

    void push(long key, int value) {
        if (size == entries.length) {
            entries = Arrays.copyOf(entries, 2 * size);
        }
        long entry = key << VALUE_BITS | value;
        int hole = size++;
        while (hole > 0 && entries[(hole - 1) / 2] > entry) {
            entries[hole] = entries[(hole - 1) / 2];
            hole = (hole - 1) / 2;
        }
        entries[hole] = entry;
    }

    /** Takes out the value with the least key. */
    int pop() {
        int least = (int) entries[0] & (MAX_VALUES - 1);
        long entry = entries[--size];
        int hole = 0;
        for (int child = 1; child < size; child = 2 * hole + 1) {
            if (child + 1 < size && entries[child + 1] < entries[child]) {
                child++;
            }
            if (entry <= entries[child]) {
                break;
            }
            entries[hole] = entries[child];
            hole = child;
        }
        entries[hole] = entry;
        return least;
    }
}
