package dev.lockstep.search.list;

import dev.lockstep.graph.MinHeap;
import java.util.Arrays;

/** Items, each under at most one key, which is a time or a cost of 0 or more. Keys are compared to nine digits. */
final class TimeHeap {
    private static final int ITEM_BITS = 24;
    private static final long ABSENT = Long.MAX_VALUE;

    private final MinHeap heap = new MinHeap(ITEM_BITS);

    /** By item. An entry of the heap with another key is out of date. */
    private final long[] keys;

    TimeHeap(int items) {
        keys = new long[items];
        Arrays.fill(keys, ABSENT);
    }

    /** A heap for items that are added only once. */
    static MinHeap plain() {
        return new MinHeap(ITEM_BITS);
    }

    /** The leading bits of a double order it as a number. */
    static long key(double value) {
        return Double.doubleToRawLongBits(value) >>> ITEM_BITS;
    }

    /** Adds an item, or lowers its key. */
    void offer(int item, double value) {
        long key = key(value);
        if (key < keys[item]) {
            keys[item] = key;
            heap.push(key, item);
        }
    }

    void remove(int item) {
        keys[item] = ABSENT;
    }

    boolean isEmpty() {
        while (!heap.isEmpty() && keys[heap.peek()] != heap.minKey()) {
            heap.pop();
        }
        return heap.isEmpty();
    }

    /** Removes and returns the item with the least key. The caller has just asked {@link #isEmpty}. */
    int pop() {
        int item = heap.pop();
        keys[item] = ABSENT;
        return item;
    }

    /** Puts an item back if another now comes before it, and says whether it did. */
    boolean defer(int item, double value) {
        boolean overtaken = !isEmpty() && heap.minKey() < key(value);
        if (overtaken) {
            offer(item, value);
        }
        return overtaken;
    }

    void clear() {
        while (!heap.isEmpty()) {
            keys[heap.peek()] = ABSENT;
            heap.pop();
        }
    }
}
