package dev.lockstep.simulate.engine;

import java.util.Arrays;

/** A growing array of ints. Inner loops reserve room once, then write {@code items} and {@code size} directly. */
final class IntList {
    int[] items = new int[16];
    int size;

    void add(int item) {
        reserve(1)[size++] = item;
    }

    /**
     * Adds the numbers of the set bits in the first {@code words} words. The first two of each word are written
     * unconditionally, which avoids a branch.
     */
    void addBits(long[] bits, int words) {
        int[] room = reserve(words * Long.SIZE);
        int end = size;
        for (int word = 0; word < words; word++) {
            long rest = bits[word];
            int first = end;
            end += Long.bitCount(rest);
            room[first] = word * Long.SIZE + Long.numberOfTrailingZeros(rest);
            rest &= rest - 1;
            room[first + 1] = word * Long.SIZE + Long.numberOfTrailingZeros(rest);
            for (int at = first + 2; at < end; at++) {
                rest &= rest - 1;
                room[at] = word * Long.SIZE + Long.numberOfTrailingZeros(rest);
            }
        }
        size = end;
    }

    /** The array, with room for {@code more} further items. */
    int[] reserve(int more) {
        if (size + more > items.length) {
            grow(size + more);
        }
        return items;
    }

    private void grow(int minCapacity) {
        items = Arrays.copyOf(items, 2 * minCapacity);
    }
}
