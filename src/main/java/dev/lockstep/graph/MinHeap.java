package dev.lockstep.graph;

import java.util.Arrays;

/** A binary heap of items under keys, both 0 or more and packed into one long. Of equal keys, the lower item is first. */
public final class MinHeap {
    private final int itemBits;
    private long[] entries = new long[4];
    private int size;

    /** Items are below {@code 2^itemBits}, and keys below {@code 2^(63 - itemBits)}. */
    public MinHeap(int itemBits) {
        this.itemBits = itemBits;
    }

    public void clear() {
        size = 0;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public void push(long key, int item) {
        if (size == entries.length) {
            entries = Arrays.copyOf(entries, 2 * size);
        }
        long entry = key << itemBits | item;
        int hole = size++;
        while (hole > 0 && entries[(hole - 1) / 2] > entry) {
            entries[hole] = entries[(hole - 1) / 2];
            hole = (hole - 1) / 2;
        }
        entries[hole] = entry;
    }

    /** The least key, or {@link Long#MAX_VALUE} if the heap is empty. */
    public long minKey() {
        return size == 0 ? Long.MAX_VALUE : entries[0] >>> itemBits;
    }

    /** The item with the least key. */
    public int peek() {
        return (int) (entries[0] & ((1L << itemBits) - 1));
    }

    /** Removes and returns the item with the least key. */
    public int pop() {
        int item = peek();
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
        return item;
    }
}
