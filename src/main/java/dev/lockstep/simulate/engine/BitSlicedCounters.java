package dev.lockstep.simulate.engine;

import java.util.Arrays;

/**
 * A counter for each segment, sliced so that one operation on words counts for 64 segments. A word's record has the
 * four low bits of its counters, a plane each, and a plane that tells which are 16 or more. The rest of such a counter
 * is an ordinary int, touched only on a carry.
 */
final class BitSlicedCounters {
    private static final int PLANES = 4;
    private static final int LARGE = PLANES;
    private static final int STRIDE = PLANES + 1;

    private long[] planes = {};
    private int[] sixteens = {};

    void grow(int words) {
        planes = Arrays.copyOf(planes, words * STRIDE);
        sixteens = Arrays.copyOf(sixteens, words * Long.SIZE);
    }

    /** Gives the chosen counters of a word one value. */
    void set(int word, long chosen, int value) {
        int at = word * STRIDE;
        for (int plane = 0; plane < PLANES; plane++) {
            planes[at + plane] = (planes[at + plane] & ~chosen) | (chosen & -(value >> plane & 1));
        }
        if (value >> PLANES > 0 || (chosen & planes[at + LARGE]) != 0) {
            setSixteens(word, chosen, value >> PLANES);
        }
    }

    int get(int segment) {
        int value = sixteens[segment];
        for (int plane = PLANES - 1; plane >= 0; plane--) {
            value = 2 * value + (int) (planes[segment / Long.SIZE * STRIDE + plane] >>> segment & 1);
        }
        return value;
    }

    long positive(int word) {
        int at = word * STRIDE;
        return planes[at + LARGE] | planes[at] | planes[at + 1] | planes[at + 2] | planes[at + 3];
    }

    /** Adds one to some counters of a word and takes one from others, and returns those that are then positive. */
    long count(int word, long up, long down) {
        long[] bits = planes;
        int at = word * STRIDE;
        long large = bits[at + LARGE];
        long ones = bits[at];
        long twos = bits[at + 1];
        long fours = bits[at + 2];
        long eights = bits[at + 3];
        long intoOnes = up ^ down;
        long intoTwos = intoOnes & (ones ^ down);
        long intoFours = intoTwos & (twos ^ down);
        long intoEights = intoFours & (fours ^ down);
        long beyond = intoEights & (eights ^ down);
        bits[at] = ones ^= intoOnes;
        bits[at + 1] = twos ^= intoTwos;
        bits[at + 2] = fours ^= intoFours;
        bits[at + 3] = eights ^= intoEights;
        return ones | twos | fours | eights | (beyond == 0 ? large : carry(word, beyond, down));
    }

    private void setSixteens(int word, long chosen, int value) {
        for (long bits = chosen; bits != 0; bits &= bits - 1) {
            sixteens[word * Long.SIZE + Long.numberOfTrailingZeros(bits)] = value;
        }
        int at = word * STRIDE + LARGE;
        planes[at] = value > 0 ? planes[at] | chosen : planes[at] & ~chosen;
    }

    private long carry(int word, long beyond, long down) {
        long large = planes[word * STRIDE + LARGE] | beyond;
        for (long bits = beyond; bits != 0; bits &= bits - 1) {
            long bit = Long.lowestOneBit(bits);
            int segment = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            sixteens[segment] += (down & bit) == 0 ? 1 : -1;
            large ^= sixteens[segment] == 0 ? bit : 0;
        }
        planes[word * STRIDE + LARGE] = large;
        return large;
    }
}
