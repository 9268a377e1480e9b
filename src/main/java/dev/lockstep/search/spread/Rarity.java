package dev.lockstep.search.spread;

import java.util.Arrays;

/**
 * Ranks the chunks for one terminal at a time: first by how many of its neighbours have a chunk or are getting it, then
 * by how often it has been sent at all. Neighbours so keep holding different chunks, and no channel between them runs
 * dry before the end. The neighbours are counted for 64 chunks at once, and only up to {@link #CROWDED}.
 */
final class Rarity {
    static final int CROWDED = 3;

    private static final int COPY_BITS = 20;

    private final Walk walk;
    private final Holdings holdings;
    /** By count, then word: the chunks that at least so many neighbours have. */
    private final long[][] atLeast;

    Rarity(Walk walk, Holdings holdings) {
        this.walk = walk;
        this.holdings = holdings;
        atLeast = new long[CROWDED + 2][holdings.words];
        Arrays.fill(atLeast[0], -1L);
    }

    /** Turns to a terminal, and returns the words that it looked at. */
    long survey(int terminal) {
        for (int count = 1; count <= CROWDED; count++) {
            Arrays.fill(atLeast[count], 0);
        }
        for (int i = walk.first[terminal]; i < walk.first[terminal + 1]; i++) {
            int neighbour = walk.beyond[walk.channels[i]];
            for (int count = CROWDED; count > 0 && neighbour < holdings.due.length; count--) {
                for (int word = 0; word < holdings.words; word++) {
                    atLeast[count][word] |= atLeast[count - 1][word] & holdings.due[neighbour][word];
                }
            }
        }
        return (long) walk.degree(terminal) * holdings.words;
    }

    /** A word of the chunks that so many neighbours have. */
    long sharedBy(int count, int word) {
        return atLeast[count][word] & ~atLeast[count + 1][word];
    }

    /** The lower, the rarer. */
    int rank(int chunk) {
        int count = 0;
        while ((atLeast[count + 1][chunk >> 6] & 1L << chunk) != 0) {
            count++;
        }
        return count << COPY_BITS | holdings.copies(chunk);
    }
}
