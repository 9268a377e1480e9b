package dev.lockstep.simulate.engine;

import dev.lockstep.schedule.RouterConfig;
import java.util.Arrays;

/**
 * The delays of flits and credits where links differ in latency. Each word of segments has an entry for each latency
 * among its links, so a cycle costs O(words * latencies), and never more than O(segments).
 */
final class UnequalLinks {
    /** An entry has a latency, the segments that send over such a link, and those that it leads to. */
    private static final int LATENCY = 0;

    private static final int SENDERS = 1;
    private static final int RECEIVERS = 2;
    private static final int STRIDE = 3;

    private final RouterConfig router;
    private long[][] entries = {};

    /** By word: where its entries end. */
    private int[] ends = {};

    private long[] flitsArriving = {0};
    private long[] creditsArriving = {0};

    UnequalLinks(RouterConfig router) {
        this.router = router;
    }

    void grow(int words) {
        int before = entries.length;
        entries = Arrays.copyOf(entries, words);
        Arrays.fill(entries, before, words, new long[0]);
        ends = Arrays.copyOf(ends, words);
        flitsArriving = new long[words + 1];
        creditsArriving = new long[words + 1];
    }

    /** Forgets the links of some segments of a word, which now serve another worm. */
    void clear(int word, long segments) {
        long[] list = entries[word];
        int kept = 0;
        for (int at = 0; at < ends[word]; at += STRIDE) {
            list[kept + LATENCY] = list[at + LATENCY];
            list[kept + SENDERS] = list[at + SENDERS] & ~segments;
            list[kept + RECEIVERS] = list[at + RECEIVERS] & ~segments;
            kept += (list[kept + SENDERS] | list[kept + RECEIVERS]) == 0 ? 0 : STRIDE;
        }
        ends[word] = kept;
    }

    /** Sets the latency of the link from a segment to the next. */
    void set(int segment, int latency) {
        add(segment, latency, SENDERS);
        add(segment + 1, latency, RECEIVERS);
    }

    /** Works out what arrives in this cycle, from the moves of earlier ones. */
    void collect(MoveHistory history, int words) {
        for (int word = 0; word < words; word++) {
            long[] list = entries[word];
            long flits = 0;
            long credits = 0;
            for (int at = 0; at < ends[word]; at += STRIDE) {
                int latency = (int) list[at + LATENCY];
                flits |= history.ago(router.flitLatency(latency))[word] & list[at + SENDERS];
                credits |= history.ago(router.creditLatency(latency))[word] & list[at + RECEIVERS];
            }
            flitsArriving[word] = flits;
            creditsArriving[word] = credits;
        }
        creditsArriving[words] = 0;
    }

    /** The segments whose flit reaches the next segment in this cycle. */
    long[] flitsArriving() {
        return flitsArriving;
    }

    /** The segments whose credit reaches the segment before in this cycle. */
    long[] creditsArriving() {
        return creditsArriving;
    }

    private void add(int segment, int latency, int side) {
        int word = segment >>> 6;
        int at = 0;
        while (at < ends[word] && entries[word][at + LATENCY] != latency) {
            at += STRIDE;
        }
        if (at == ends[word]) {
            ends[word] += STRIDE;
            if (ends[word] > entries[word].length) {
                entries[word] = Arrays.copyOf(entries[word], 2 * ends[word]);
            }
            Arrays.fill(entries[word], at, at + STRIDE, 0);
            entries[word][at + LATENCY] = latency;
        }
        entries[word][at + side] |= 1L << segment;
    }
}
