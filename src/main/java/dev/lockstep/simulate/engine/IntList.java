package dev.lockstep.simulate.engine;

import java.util.Arrays;

/** A growing array of ints. Inner loops reserve room once, then write {@code items} and {@code size} directly. */
final class IntList {
    int[] items = new int[16];
    int size;

    void add(int item) {
        reserve(1)[size++] = item;
    }

    /** The array, with room for so many more items. */
    int[] reserve(int more) {
        if (size + more > items.length) {
            items = Arrays.copyOf(items, 2 * (size + more));
        }
        return items;
    }
}
