package dev.lockstep.search.list;

import dev.lockstep.search.tree.Pieces;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Transfers with a path, a start and one or more <em>legs</em>: a leg is a piece's way over that path. Immutable.
 *
 * <p>A <em>draft</em> has rounds in place of starts. They say only who comes after whom: data that is sent in one round
 * can be sent on in any later one.
 */
public final class Timetable {
    private static final int DIGITS = 1 << Byte.SIZE;

    private final TimedInstance instance;
    private final Pieces pieces;
    private final List<TimedPath> paths;
    private final long[] starts;
    private final long[] durations;

    /** By transfer: the index of its first leg. */
    private final int[] firstLegs;

    /** Twice the piece, plus 1 if the receiver replaces its value. */
    private final int[] legs;

    private Timetable(
            TimedInstance instance,
            Pieces pieces,
            List<TimedPath> paths,
            long[] starts,
            long[] durations,
            int[] firstLegs,
            int[] legs) {
        this.instance = instance;
        this.pieces = pieces;
        this.paths = paths;
        this.starts = starts;
        this.durations = durations;
        this.firstLegs = firstLegs;
        this.legs = legs;
    }

    /** Collects legs, and closes a transfer over those that have come since the last. */
    static final class Builder {
        private final TimedInstance instance;
        private final Pieces pieces;
        private final List<TimedPath> paths = new ArrayList<>();
        private final LongStream.Builder starts = LongStream.builder();
        private final LongStream.Builder durations = LongStream.builder();
        private final IntStream.Builder firstLegs = IntStream.builder().add(0);
        private final IntStream.Builder legs = IntStream.builder();
        private int legCount;
        private long units;

        Builder(TimedInstance instance) {
            this(instance, instance.pieces());
        }

        Builder(TimedInstance instance, Pieces pieces) {
            this.instance = instance;
            this.pieces = pieces;
        }

        Builder leg(int piece, boolean copy) {
            legs.add(piece << 1 | (copy ? 1 : 0));
            legCount++;
            units += pieces.units(piece);
            return this;
        }

        /** Does nothing if no leg has come. */
        void transfer(TimedPath path, long start) {
            if (units > 0) {
                paths.add(path);
                starts.add(start);
                durations.add(path.duration(units));
                firstLegs.add(legCount);
                units = 0;
            }
        }

        /** Adds a transfer of another timetable, with another start. */
        void copy(Timetable from, int transfer, long start) {
            for (int leg = from.firstLeg(transfer); leg < from.firstLeg(transfer + 1); leg++) {
                leg(from.piece(leg), from.isCopy(leg));
            }
            transfer(from.path(transfer), start);
        }

        Timetable build() {
            return new Timetable(
                    instance,
                    pieces,
                    paths,
                    starts.build().toArray(),
                    durations.build().toArray(),
                    firstLegs.build().toArray(),
                    legs.build().toArray());
        }
    }

    public TimedInstance instance() {
        return instance;
    }

    Pieces pieces() {
        return pieces;
    }

    /** The number of transfers. */
    public int size() {
        return starts.length;
    }

    /** The number of legs. */
    public int legs() {
        return legs.length;
    }

    TimedPath path(int transfer) {
        return paths.get(transfer);
    }

    long start(int transfer) {
        return starts[transfer];
    }

    long duration(int transfer) {
        return durations[transfer];
    }

    /** The time from a transfer's start to its arrival. */
    long span(int transfer) {
        return path(transfer).latency + durations[transfer];
    }

    long arrival(int transfer) {
        return starts[transfer] + span(transfer);
    }

    /** A transfer's legs run from this up to {@code firstLeg(transfer + 1)}. */
    int firstLeg(int transfer) {
        return firstLegs[transfer];
    }

    int piece(int leg) {
        return legs[leg] >> 1;
    }

    boolean isCopy(int leg) {
        return (legs[leg] & 1) != 0;
    }

    /** The last arrival. */
    public long time() {
        return IntStream.range(0, size()).mapToLong(this::arrival).max().orElse(0);
    }

    long[] starts() {
        return starts.clone();
    }

    /** The array becomes the timetable's own. */
    Timetable withStarts(long[] other) {
        return new Timetable(instance, pieces, paths, other, durations, firstLegs, legs);
    }

    /** The transfers by their starts. */
    int[] order() {
        return order(starts);
    }

    /** The indices of some keys by rising key, and by rising index among equals. It is a radix sort, a byte at a time. */
    static int[] order(long[] keys) {
        long least = Arrays.stream(keys).min().orElse(0);
        long[] offsets = new long[keys.length];
        int[] order = new int[keys.length];
        long bits = 0;
        for (int index = 0; index < keys.length; index++) {
            offsets[index] = keys[index] - least;
            order[index] = index;
            bits |= offsets[index];
        }
        long[] nextOffsets = new long[keys.length];
        int[] nextOrder = new int[keys.length];
        for (; bits != 0; bits >>>= Byte.SIZE) {
            int[] places = new int[DIGITS + 1];
            for (long offset : offsets) {
                places[1 + ((int) offset & (DIGITS - 1))]++;
            }
            for (int digit = 1; digit < DIGITS; digit++) {
                places[digit] += places[digit - 1];
            }
            for (int i = 0; i < keys.length; i++) {
                int place = places[(int) offsets[i] & (DIGITS - 1)]++;
                nextOffsets[place] = offsets[i] >>> Byte.SIZE;
                nextOrder[place] = order[i];
            }
            System.arraycopy(nextOffsets, 0, offsets, 0, keys.length);
            System.arraycopy(nextOrder, 0, order, 0, keys.length);
        }
        return order;
    }
}
