package dev.lockstep.search.route;

/**
 * Loops over rows of costs, one entry a step. The JIT vectorises the element-wise ones because all their arrays share
 * one index, and because they take a minimum with a shift and a mask: JDK 17 does not vectorise {@code Math.min}.
 */
final class Rows {
    /** The cost of what cannot be done. Real costs stay far enough below it that two of these add without overflow. */
    static final int IMPOSSIBLE = 1 << 29;

    private Rows() {}

    static void sum(int[] into, int[] one, int[] other) {
        for (int step = 0; step < into.length; step++) {
            into[step] = one[step] + other[step];
        }
    }

    static void lowerToSum(int[] into, int[] one, int[] other) {
        for (int step = 0; step < into.length; step++) {
            int gain = one[step] + other[step] - into[step];
            into[step] += gain & (gain >> 31);
        }
    }

    /** Moves each cost one step later. */
    static void delay(int[] row) {
        System.arraycopy(row, 0, row, 1, row.length - 1);
        row[0] = IMPOSSIBLE;
    }

    /** Replaces each cost by the least of those in earlier steps. */
    static void await(int[] row) {
        int least = IMPOSSIBLE;
        for (int step = 0; step < row.length; step++) {
            int here = row[step];
            row[step] = least;
            least = Math.min(least, here);
        }
    }

    /** The first cheapest step from {@code start} on, going round. */
    static int cheapest(int[] row, int start) {
        int best = start;
        int least = row[start];
        for (int step = start + 1; step < row.length; step++) {
            if (row[step] < least) {
                least = row[step];
                best = step;
            }
        }
        for (int step = 0; step < start; step++) {
            if (row[step] < least) {
                least = row[step];
                best = step;
            }
        }
        return best;
    }
}
