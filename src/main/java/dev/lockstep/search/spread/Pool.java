package dev.lockstep.search.spread;

import java.util.SplittableRandom;

/** A set of demands with insertion, removal and a random pick in constant time. */
final class Pool {
    private final int[] members;
    /** By demand: one more than its index in {@code members}, or 0. */
    private final int[] positions;

    private int size;

    Pool(int demands) {
        members = new int[demands];
        positions = new int[demands];
    }

    int size() {
        return size;
    }

    void add(int demand) {
        if (positions[demand] == 0) {
            members[size] = demand;
            positions[demand] = ++size;
        }
    }

    void remove(int demand) {
        int position = positions[demand];
        if (position > 0) {
            int last = members[--size];
            members[position - 1] = last;
            positions[last] = position;
            positions[demand] = 0;
        }
    }

    int last() {
        return members[size - 1];
    }

    int pick(SplittableRandom random) {
        return members[random.nextInt(size)];
    }
}
