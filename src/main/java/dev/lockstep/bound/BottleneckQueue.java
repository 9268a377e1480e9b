package dev.lockstep.bound;

import dev.lockstep.input.Plural;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Chunks that queue for one bottleneck. Each has a head, the steps before it can get there, and a tail, the steps that
 * it needs afterwards. If n chunks have a head of h or more and a tail of t or more, and w pass in a step, they need
 * h + ceil(n / w) + t steps. Trying every h and t gives eccentricity and pipelining bounds as special cases.
 */
final class BottleneckQueue {
    /** The chunks that need longest, and how long. */
    record CriticalSet(long chunks, int width, int head, int tail) {
        int steps() {
            return chunks == 0 ? 0 : head + Arithmetic.ceil(chunks, width) + tail;
        }

        /** The arithmetic, to follow a clause that names the chunks and the bottleneck. */
        String arithmetic(String unit) {
            String quotient = ": " + Arithmetic.quotient(chunks, width);
            if (head + tail == 0) {
                return quotient;
            }
            String first = Plural.count(head, unit) + " before the first can pass";
            String last = Plural.count(tail, unit) + " after the last has passed";
            return quotient + ", and " + (head == 0 ? last : tail == 0 ? first : first + " and " + last)
                    + (head + tail == 1 ? " makes " : " make ") + steps();
        }
    }

    /** By head, the chunks by tail. */
    private final NavigableMap<Integer, long[]> counts = new TreeMap<>();

    private int maxTail;

    void add(int head, int tail, long chunks) {
        if (chunks == 0) {
            return;
        }
        long[] row = counts.get(head);
        if (row == null || row.length <= tail) {
            row = row == null ? new long[tail + 1] : Arrays.copyOf(row, 2 * tail);
            counts.put(head, row);
        }
        row[tail] += chunks;
        maxTail = Math.max(maxTail, tail);
    }

    /** The worst case at a bottleneck that passes {@code width} chunks in a step. */
    CriticalSet criticalSet(int width) {
        CriticalSet worst = new CriticalSet(0, width, 0, 0);
        long[] byTail = new long[maxTail + 1];
        for (Map.Entry<Integer, long[]> entry : counts.descendingMap().entrySet()) {
            long[] row = entry.getValue();
            long chunks = 0;
            for (int tail = maxTail; tail >= 0; tail--) {
                byTail[tail] += tail < row.length ? row[tail] : 0;
                chunks += byTail[tail];
                if (byTail[tail] > 0 && entry.getKey() + Arithmetic.ceil(chunks, width) + tail >= worst.steps()) {
                    worst = new CriticalSet(chunks, width, entry.getKey(), tail);
                }
            }
        }
        return worst;
    }
}
