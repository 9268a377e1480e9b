package dev.lockstep.search.kernel;

import java.util.Arrays;

/** A reusable buffer for what one timed transfer claims: an amount of each resource, between two offsets from its start. */
public final class Claims {
    private static final int WIDTH = 4;

    private long[] rows = new long[16 * WIDTH];
    private int size;

    void clear() {
        size = 0;
    }

    void add(int resource, long from, long until, long amount) {
        int row = size++ * WIDTH;
        if (row == rows.length) {
            rows = Arrays.copyOf(rows, 2 * row);
        }
        rows[row] = resource;
        rows[row + 1] = from;
        rows[row + 2] = until;
        rows[row + 3] = amount;
    }

    /** Turns these into the claims of the same transfer run backwards, given the time from its start to its arrival. */
    void mirror(long span) {
        for (int i = 0; i < size; i++) {
            long from = from(i);
            rows[i * WIDTH + 1] = span - until(i);
            rows[i * WIDTH + 2] = span - from;
        }
    }

    public int size() {
        return size;
    }

    public int resource(int index) {
        return (int) rows[index * WIDTH];
    }

    public long from(int index) {
        return rows[index * WIDTH + 1];
    }

    /** The first time at which the claim no longer holds. */
    public long until(int index) {
        return rows[index * WIDTH + 2];
    }

    public long amount(int index) {
        return rows[index * WIDTH + 3];
    }
}
