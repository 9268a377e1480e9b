package dev.lockstep.search.path;

import static dev.lockstep.search.kernel.SearchState.IMPOSSIBLE;

import java.util.Arrays;

/**
 * Loops over rows of costs, one entry a step. The JIT vectorises the element-wise ones because all their arrays share
 * one index, and because they take a minimum with a shift and a mask: JDK 17 does not vectorise {@code Math.min}.
 */
final class CostRows {
    private CostRows() {}

    static void sum(int[] into, int[] one, int[] other) {
        for (int step = 0; step < into.length; step++) {
            into[step] = one[step] + other[step];
        }
    }

    /** The lower of two sums. */
    static void lowerSum(int[] into, int[] one, int[] other, int[] third, int[] fourth) {
        for (int step = 0; step < into.length; step++) {
            int first = one[step] + other[step];
            int gain = third[step] + fourth[step] - first;
            into[step] = first + (gain & (gain >> 31));
        }
    }

    static void lowerToSum(int[] into, int[] one, int[] other) {
        for (int step = 0; step < into.length; step++) {
            int gain = one[step] + other[step] - into[step];
            into[step] += gain & (gain >> 31);
        }
    }

    /** Moves each cost so many steps later. */
    static void delay(int[] row, int steps) {
        if (steps > 0) {
            int lost = Math.min(steps, row.length);
            System.arraycopy(row, 0, row, lost, row.length - lost);
            Arrays.fill(row, 0, lost, IMPOSSIBLE);
        }
    }

    /** Replaces each cost by the lowest of those in earlier steps. */
    static void minOfEarlier(int[] row) {
        int min = IMPOSSIBLE;
        for (int step = 0; step < row.length; step++) {
            int here = row[step];
            row[step] = min;
            min = Math.min(min, here);
        }
    }

    /** The first cheapest step from {@code start} on, going round. */
    static int cheapest(int[] row, int start) {
        int min = min(row);
        for (int step = start; step < row.length; step++) {
            if (row[step] == min) {
                return step;
            }
        }
        int step = 0;
        while (row[step] != min) {
            step++;
        }
        return step;
    }

    /** The last step, in a direction of 1 or -1, of the run of equal costs that a step is in. */
    static int endOfRun(int[] row, int step, int direction) {
        int end = step;
        while (end + direction >= 0 && end + direction < row.length && row[end + direction] == row[step]) {
            end += direction;
        }
        return end;
    }

    /** Four minima at once, so that no comparison waits for the one before. */
    private static int min(int[] row) {
        int first = row[0];
        int second = first;
        int third = first;
        int fourth = first;
        int step = 0;
        for (; step < row.length - 3; step += 4) {
            first = Math.min(first, row[step]);
            second = Math.min(second, row[step + 1]);
            third = Math.min(third, row[step + 2]);
            fourth = Math.min(fourth, row[step + 3]);
        }
        for (; step < row.length; step++) {
            first = Math.min(first, row[step]);
        }
        return Math.min(Math.min(first, second), Math.min(third, fourth));
    }
}
