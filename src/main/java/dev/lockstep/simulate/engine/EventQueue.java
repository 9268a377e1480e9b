package dev.lockstep.simulate.engine;

import java.util.Arrays;

/** Things to do at future cycles, earliest first and then by number: a binary heap of packed longs. */
public final class EventQueue {
    /** Later than anything on an agenda. */
    public static final long NEVER = Long.MAX_VALUE;

    private static final int ITEM_BITS = 21;

    private long[] heap = new long[16];
    private int size;

    /** Notes an item below 2^21, which exceeds twice the wires, for a cycle below 2^42. */
    public void add(long cycle, int item) {
        if (size == heap.length) {
            heap = Arrays.copyOf(heap, 2 * size);
        }
        long entry = cycle << ITEM_BITS | item;
        int place = size++;
        while (place > 0 && heap[(place - 1) / 2] > entry) {
            heap[place] = heap[(place - 1) / 2];
            place = (place - 1) / 2;
        }
        heap[place] = entry;
    }

    /** The cycle of the earliest item, or {@link #NEVER}. */
    public long nextCycle() {
        return size == 0 ? NEVER : heap[0] >>> ITEM_BITS;
    }

    /** Removes the earliest item. */
    public int poll() {
        int item = (int) heap[0] & ((1 << ITEM_BITS) - 1);
        long last = heap[--size];
        int place = 0;
        for (int child = 1; child < size; child = 2 * place + 1) {
            if (child + 1 < size && heap[child + 1] < heap[child]) {
                child++;
            }
            if (heap[child] >= last) {
                break;
            }
            heap[place] = heap[child];
            place = child;
        }
        heap[place] = last;
        return item;
    }
}
