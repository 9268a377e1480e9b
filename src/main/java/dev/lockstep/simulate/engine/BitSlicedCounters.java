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
    private int[] highBits = {};

    void grow(int words) {
        planes = Arrays.copyOf(planes, words * STRIDE);
        highBits = Arrays.copyOf(highBits, words * Long.SIZE);
    }

    /** Sets the counters of a word that a mask selects to one value. */
    void set(int word, long mask, int value) {
        int at = word * STRIDE;
        for (int plane = 0; plane < PLANES; plane++) {
            planes[at + plane] = (planes[at + plane] & ~mask) | (mask & -(value >> plane & 1));
        }
        if (value >> PLANES > 0 || (mask & planes[at + LARGE]) != 0) {
            setHighBits(word, mask, value >> PLANES);
        }
    }

    int get(int segment) {
        int value = highBits[segment];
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
    long update(int word, long up, long down) {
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
        long carryOut = intoEights & (eights ^ down);
        bits[at] = ones ^= intoOnes;
        bits[at + 1] = twos ^= intoTwos;
        bits[at + 2] = fours ^= intoFours;
        bits[at + 3] = eights ^= intoEights;
        return ones | twos | fours | eights | (carryOut == 0 ? large : carry(word, carryOut, down));
    }

    private void setHighBits(int word, long mask, int value) {
        for (long bits = mask; bits != 0; bits &= bits - 1) {
            highBits[word * Long.SIZE + Long.numberOfTrailingZeros(bits)] = value;
        }
        int at = word * STRIDE + LARGE;
        planes[at] = value > 0 ? planes[at] | mask : planes[at] & ~mask;
    }

    private long carry(int word, long carryOut, long down) {
        long large = planes[word * STRIDE + LARGE] | carryOut;
        for (long bits = carryOut; bits != 0; bits &= bits - 1) {
            long bit = Long.lowestOneBit(bits);
            int segment = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            highBits[segment] += (down & bit) == 0 ? 1 : -1;
            large ^= highBits[segment] == 0 ? bit : 0;
        }
        planes[word * STRIDE + LARGE] = large;
        return large;
    }
}
