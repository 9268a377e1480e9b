package dev.lockstep.search.kernel;

import java.util.Arrays;

/** How much of one resource is in use at each time: a step function, as sorted breakpoints. Equal neighbours are merged. */
final class UsageProfile {
    /** Segment i lasts from {@code times[i]} to the next; the first has no beginning, and the last is unused for ever. */
    private long[] times = {Long.MIN_VALUE, 0, 0, 0};

    private long[] used = new long[times.length];
    private int size = 1;

    /** The segments looked at or moved so far. */
    private long looks;

    /** The first time, from some time on, after which no more than a limit is in use for so long. */
    long earliest(long from, long length, long limit) {
        long start = from;
        int first = segment(from);
        int i = first;
        for (; i < size - 1 && times[i] < start + length; i++) {
            start = used[i] > limit ? times[i + 1] : start;
        }
        looks += i - first;
        return start;
    }

    /** The time at which the last so many segments begin. */
    long startOfLast(int segments) {
        return times[Math.max(0, size - segments)];
    }

    /** Adds an amount, which is negative to take a claim back. */
    void add(long from, long until, long amount) {
        int first = split(from);
        int end = split(until);
        for (int i = first; i < end; i++) {
            used[i] += amount;
        }
        mergeAt(end);
        mergeAt(first);
    }

    /** The work since this was last asked. */
    long takeLooks() {
        long taken = looks;
        looks = 0;
        return taken;
    }

    private int segment(long time) {
        if (times[size - 1] <= time) {
            return size - 1;
        }
        int found = Arrays.binarySearch(times, size > 8 && times[size - 8] <= time ? size - 8 : 0, size, time);
        return found >= 0 ? found : -found - 2;
    }

    private int split(long time) {
        int before = segment(time);
        if (times[before] == time) {
            return before;
        }
        if (size == times.length) {
            times = Arrays.copyOf(times, 2 * size);
            used = Arrays.copyOf(used, 2 * size);
        }
        move(before, before + 1);
        times[before + 1] = time;
        return before + 1;
    }

    private void mergeAt(int index) {
        if (used[index] == used[index - 1]) {
            move(index + 1, index);
        }
    }

    private void move(int from, int to) {
        System.arraycopy(times, from, times, to, size - from);
        System.arraycopy(used, from, used, to, size - from);
        looks += (size - from) / 8;
        size += to - from;
    }
}
