package dev.lockstep.search.kernel;

/** A set of demands with insertion, removal and access by index in constant time. */
public final class DemandPool {
    private final int[] members;

    /** By demand: one more than its index in {@code members}, or 0. */
    private final int[] positions;

    private int size;

    public DemandPool(int demands) {
        members = new int[demands];
        positions = new int[demands];
    }

    public int size() {
        return size;
    }

    public int get(int index) {
        return members[index];
    }

    public boolean contains(int demand) {
        return positions[demand] > 0;
    }

    public void add(int demand) {
        if (!contains(demand)) {
            members[size] = demand;
            positions[demand] = ++size;
        }
    }

    public void remove(int demand) {
        int position = positions[demand];
        if (position > 0) {
            int last = members[--size];
            members[position - 1] = last;
            positions[last] = position;
            positions[demand] = 0;
        }
    }
}
