package dev.lockstep.bound;

import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Effort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.ArithmeticUtils;

/** The private chunks between ranks, and upper bounds on how many of them any m ranks can keep among themselves. */
final class RankGraph {
    private static final int EFFORT_PER_EDGE = 4;

    /** By rank, the chunks for each of its receivers, the most first. */
    private final long[][] sent;

    /** By rank: the ranks that it sends to or hears from, and the chunks in both directions. */
    private final int[][] neighbours;

    private final long[][] weights;
    private final long divisor;

    /** By m from 0, the exact most, as far as the search has come. */
    private final List<Long> exact = new ArrayList<>(List.of(0L, 0L));

    RankGraph(Collective part, int ranks) {
        List<List<Long>> rows =
                Stream.<List<Long>>generate(ArrayList::new).limit(ranks).toList();
        List<Map<Integer, Long>> edges =
                Stream.<Map<Integer, Long>>generate(TreeMap::new).limit(ranks).toList();
        part.forEachPair((sender, receiver, pieces) -> {
            rows.get(sender).add((long) pieces);
            edges.get(sender).merge(receiver, (long) pieces, Long::sum);
            edges.get(receiver).merge(sender, (long) pieces, Long::sum);
        });
        sent = rows.stream()
                .map(row -> row.stream()
                        .sorted(Comparator.reverseOrder())
                        .mapToLong(count -> count)
                        .toArray())
                .toArray(long[][]::new);
        neighbours = edges.stream()
                .map(row -> row.keySet().stream().mapToInt(rank -> rank).toArray())
                .toArray(int[][]::new);
        weights = edges.stream()
                .map(row -> row.values().stream().mapToLong(count -> count).toArray())
                .toArray(long[][]::new);
        divisor =
                Math.max(1, Arrays.stream(weights).flatMapToLong(Arrays::stream).reduce(0, ArithmeticUtils::gcd));
    }

    /** The hops of all chunks, if each rank's largest message goes to the nearest terminal, and so on. */
    long hops(int[] nearest) {
        return Arrays.stream(sent)
                .mapToLong(row -> IntStream.range(0, row.length)
                        .mapToLong(k -> row[k] * nearest[k])
                        .sum())
                .sum();
    }

    /** The fewest chunks that pass between groups of these sizes, which hold all the ranks. */
    long leastCrossing(List<Integer> sizes, Effort effort) {
        int largest = Collections.max(sizes);
        long total = Arrays.stream(sent).flatMapToLong(Arrays::stream).sum();
        Map<Integer, Long> bySize = new HashMap<>();
        long within = sizes.stream()
                .mapToLong(size -> bySize.computeIfAbsent(size, unused -> mostWithin(size, effort)))
                .sum();
        return total - Math.min(within, kept(largest).sum());
    }

    /** By rank, the most that it can send within a group. */
    private LongStream kept(int size) {
        return Arrays.stream(sent)
                .mapToLong(row -> Arrays.stream(row).limit(size - 1L).sum());
    }

    /**
     * Small sets are searched. Beyond those, m ranks have one with no more than 2 / m of their chunks, so the others keep
     * at least (m - 2) / m of them.
     */
    private long mostWithin(int size, Effort effort) {
        while (exact.size() <= size && !effort.exhausted()) {
            int m = exact.size();
            long connected = new SubsetSearch(m, effort).heaviest();
            if (!effort.exhausted()) {
                exact.add(IntStream.range(1, m)
                        .mapToLong(k -> exact.get(k) + exact.get(m - k))
                        .reduce(connected, Math::max));
            }
        }
        long plain = kept(size).sorted().skip((long) sent.length - size).sum();
        int known = Math.min(size, exact.size() - 1);
        long most = exact.get(known) / divisor;
        for (int m = known + 1; m <= size && known > 1 && most * divisor < plain; m++) {
            most = most * m / (m - 2);
        }
        return known == size || known > 1 ? Math.min(plain, most * divisor) : plain;
    }

    /** Visits each connected set of so many ranks once, by growing it from its lowest. */
    private final class SubsetSearch {
        private final int size;
        private final Effort effort;

        /** By rank, its chunks to and from the set. */
        private final long[] attached = new long[sent.length];

        /** The ranks next to the set, in the order in which they came to be so. */
        private final int[] frontier = new int[sent.length];

        private int lowest;
        private long heaviest;

        SubsetSearch(int size, Effort effort) {
            this.size = size;
            this.effort = effort;
        }

        long heaviest() {
            for (lowest = 0; lowest < sent.length && !effort.exhausted(); lowest++) {
                add(lowest, 1, 0, 0, 0);
            }
            return heaviest;
        }

        /** The ranks of the frontier before {@code first} are in the set or barred from it. */
        private void add(int rank, int count, long weight, int first, int end) {
            if (count == size) {
                heaviest = Math.max(heaviest, weight);
                return;
            }
            int grown = end;
            for (int i = 0; i < neighbours[rank].length; i++) {
                int other = neighbours[rank][i];
                if (other > lowest && attached[other] == 0) {
                    frontier[grown++] = other;
                }
                attached[other] += weights[rank][i];
            }
            effort.spend((long) EFFORT_PER_EDGE * (neighbours[rank].length + grown - first));
            for (int i = first; i < grown && !effort.exhausted(); i++) {
                add(frontier[i], count + 1, weight + attached[frontier[i]], i + 1, grown);
            }
            for (int i = 0; i < neighbours[rank].length; i++) {
                attached[neighbours[rank][i]] -= weights[rank][i];
            }
        }
    }
}
