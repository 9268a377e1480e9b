package dev.lockstep.bound.capacity;

import dev.lockstep.schedule.Effort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/**
 * Chunks that queue for one bottleneck. Each has a head, the time before it can get there, and a tail, the time that it
 * needs afterwards. If n chunks have a head of h or more and a tail of t or more, and w pass in a step, they need
 * h + ceil(n / w) + t steps. Trying every h and t gives eccentricity and pipelining bounds as special cases.
 */
public final class BottleneckQueue {
    /** The most pairs of h and t, times kinds of servers. Beyond it, heads and tails are rounded down to fewer values. */
    private static final int MAX_WORK = 250_000;

    private static final int EFFORT_PER_BATCH = 60;
    private static final int EFFORT_PER_SERVER = 20;

    private record Batch(long head, long tail, long chunks) {}

    private final List<Batch> batches = new ArrayList<>();
    private final Set<Long> heads = new HashSet<>();
    private final Set<Long> tails = new HashSet<>();

    public void add(long head, long tail, long chunks) {
        if (chunks > 0) {
            batches.add(new Batch(head, tail, chunks));
            heads.add(head);
            tails.add(tail);
        }
    }

    /** The chunks that need longest. Of several such sets, it has the least head and then the least tail. */
    public CriticalSet criticalSet(Bottleneck bottleneck, Effort effort) {
        int kinds = Math.max(1, bottleneck.kinds().size());
        int pairs = Math.max(4, MAX_WORK / kinds);
        long[] headLevels = levels(heads, Math.max((int) Math.sqrt(pairs), pairs / Math.max(1, tails.size())));
        long[] tailLevels = levels(tails, Math.max(2, pairs / Math.max(1, headLevels.length)));
        long[][] counts = new long[headLevels.length][tailLevels.length];
        batches.forEach(
                batch -> counts[level(headLevels, batch.head())][level(tailLevels, batch.tail())] += batch.chunks());
        effort.spend((long) EFFORT_PER_BATCH * batches.size()
                + (long) EFFORT_PER_SERVER * kinds * (Long.SIZE + (long) headLevels.length * tailLevels.length));
        for (int row = counts.length - 1; row >= 0; row--) {
            long inRow = 0;
            for (int column = tailLevels.length - 1; column >= 0; column--) {
                inRow += counts[row][column];
                counts[row][column] = inRow + (row + 1 < counts.length ? counts[row + 1][column] : 0);
            }
        }
        CriticalSet worst = new CriticalSet(0, bottleneck, 0, 0, 0);
        for (int row = 0; row < counts.length; row++) {
            for (int column = 0; column < tailLevels.length; column++) {
                worst = worse(worst, counts[row][column], headLevels[row], tailLevels[column]);
            }
        }
        return worst;
    }

    private static CriticalSet worse(CriticalSet worst, long chunks, long head, long tail) {
        Bottleneck bottleneck = worst.bottleneck();
        LongPredicate suffices = time -> bottleneck.capacity(time, head, tail) >= chunks;
        return suffices.test(worst.time())
                ? worst
                : new CriticalSet(chunks, bottleneck, head, tail, Bottleneck.firstAbove(worst.time(), suffices));
    }

    /** Up to so many of the values, evenly spread, with the least and the greatest among them. */
    private static long[] levels(Set<Long> values, int max) {
        long[] sorted = values.stream().mapToLong(Long::longValue).sorted().toArray();
        return sorted.length <= max
                ? sorted
                : IntStream.range(0, max)
                        .mapToLong(i -> sorted[i * (sorted.length - 1) / (max - 1)])
                        .toArray();
    }

    private static int level(long[] levels, long value) {
        int found = Arrays.binarySearch(levels, value);
        return found >= 0 ? found : -found - 2;
    }
}
