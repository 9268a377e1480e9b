package dev.lockstep.search.tree.construction;

import dev.lockstep.search.tree.Direction;
import java.util.Arrays;

/**
 * Ranks the chunks for one terminal at a time: first by how many of its neighbours have a chunk or are getting it, then
 * by how often it has been sent at all. Neighbours so keep holding different chunks, and no channel between them is
 * idle before the end. The neighbours are counted for 64 chunks at once, and only up to {@link #MAX_COUNTED}.
 */
final class ChunkRarity {
    static final int MAX_COUNTED = 3;

    private static final int COPY_BITS = 20;

    private final Direction up;
    private final Holdings holdings;
    /** By count, then word: the chunks that at least so many neighbours have. */
    private final long[][] atLeast;

    ChunkRarity(Direction up, Holdings holdings) {
        this.up = up;
        this.holdings = holdings;
        atLeast = new long[MAX_COUNTED + 2][holdings.words];
        Arrays.fill(atLeast[0], -1L);
    }

    /** Turns to a terminal, and returns the words that it looked at. */
    long survey(int terminal) {
        for (int count = 1; count <= MAX_COUNTED; count++) {
            Arrays.fill(atLeast[count], 0);
        }
        for (int i = 0; i < up.degree(terminal); i++) {
            int neighbour = up.farEnd(up.channel(terminal, i));
            for (int count = MAX_COUNTED; count > 0 && neighbour < holdings.due.length; count--) {
                for (int word = 0; word < holdings.words; word++) {
                    atLeast[count][word] |= atLeast[count - 1][word] & holdings.due[neighbour][word];
                }
            }
        }
        return (long) up.degree(terminal) * holdings.words;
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
