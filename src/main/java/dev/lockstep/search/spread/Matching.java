package dev.lockstep.search.spread;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/**
 * Fills one terminal's incoming channels for one step with chunks that its neighbours hold and it wants. Only the
 * chunks have weights, so adding them rarest first along augmenting paths gives a matching of maximum weight.
 */
final class Matching {
    private static final int FREE = -1;
    private static final int TIE_BITS = 12;

    private final Trees trees;
    private final Walk walk;
    private final Holdings holdings;
    private final Rarity rarity;
    private final Scout scout;
    private final SplittableRandom random;
    private final Heap rarest = new Heap();
    private final long[] offered;
    private final int[] path = new int[1];
    // One slot for each free channel on which something is offered.
    private final int[] channels;
    private final int[] carried;
    private final int[] triedIn;
    private int slots;
    private int attempt;
    private long work;

    Matching(Trees trees, Walk walk, Holdings holdings, Rarity rarity, Scout scout, SplittableRandom random) {
        this.trees = trees;
        this.walk = walk;
        this.holdings = holdings;
        this.rarity = rarity;
        this.scout = scout;
        this.random = random;
        offered = new long[holdings.words];
        channels = new int[walk.channels.length];
        carried = new int[channels.length];
        triedIn = new int[channels.length];
    }

    /** The chunks and words of bit sets looked at so far. */
    long work() {
        return work;
    }

    /** Serves a terminal over some of its channels. */
    void serve(int terminal, int time, IntPredicate usable) {
        if (!scout.hasPort(walk.anchorPorts, terminal, time)) {
            return;
        }
        int start = time - trees.lag;
        collectOffers(terminal, start, usable);
        attempt++;
        int room = Math.min(slots, scout.room(walk, terminal, time));
        work += room > 0 ? rarity.survey(terminal) : 0;
        for (int sharers = 1; room > 0 && sharers <= Rarity.CROWDED; sharers++) {
            rankOffers(sharers);
            while (room > 0 && !rarest.isEmpty()) {
                if (augment(rarest.pop(), start)) {
                    room--;
                    attempt++;
                }
            }
        }
        for (int slot = 0; slot < slots; slot++) {
            if (carried[slot] != FREE && scout.hasPort(walk.farPorts, walk.beyond[channels[slot]], start)) {
                path[0] = channels[slot];
                scout.take(walk, terminal, time, path, 1);
                holdings.deliver(terminal, carried[slot], start, path, 1);
            }
        }
    }

    private void collectOffers(int terminal, int start, IntPredicate usable) {
        Arrays.fill(offered, 0);
        slots = 0;
        int degree = walk.degree(terminal);
        for (int i = 0, turn = random.nextInt(degree); i < degree; i++) {
            int channel = walk.channels[walk.first[terminal] + (turn + i) % degree];
            int neighbour = walk.beyond[channel];
            if (neighbour < trees.terminals
                    && usable.test(channel)
                    && scout.isFree(walk.resources[channel], start)
                    && scout.hasPort(walk.farPorts, neighbour, start)
                    && offers(holdings.held[neighbour], holdings.wanted[terminal])) {
                channels[slots] = channel;
                carried[slots++] = FREE;
            }
        }
        work += (long) degree * offered.length;
    }

    private boolean offers(long[] held, long[] wanted) {
        long any = 0;
        for (int word = 0; word < offered.length; word++) {
            long useful = held[word] & wanted[word];
            offered[word] |= useful;
            any |= useful;
        }
        return any != 0;
    }

    private void rankOffers(int sharers) {
        rarest.clear();
        int salt = random.nextInt() | 1;
        for (int word = 0; word < offered.length; word++) {
            for (long bits = offered[word] & rarity.sharedBy(sharers, word); bits != 0; bits &= bits - 1) {
                int chunk = word << 6 | Long.numberOfTrailingZeros(bits);
                int tie = ((chunk + 1) * salt) >>> (Integer.SIZE - TIE_BITS);
                rarest.push((long) holdings.copies(chunk) << TIE_BITS | tie, chunk);
                work++;
            }
        }
    }

    private boolean augment(int chunk, int start) {
        for (int slot = 0; slot < slots; slot++) {
            if (carried[slot] == FREE && canCarry(slot, chunk, start)) {
                carried[slot] = chunk;
                return true;
            }
        }
        for (int slot = 0; slot < slots; slot++) {
            if (triedIn[slot] != attempt && canCarry(slot, chunk, start)) {
                triedIn[slot] = attempt;
                if (augment(carried[slot], start)) {
                    carried[slot] = chunk;
                    return true;
                }
            }
        }
        return false;
    }

    private boolean canCarry(int slot, int chunk, int start) {
        int neighbour = walk.beyond[channels[slot]];
        return holdings.holds(neighbour, chunk) && holdings.heldAt(neighbour, chunk, start);
    }
}
