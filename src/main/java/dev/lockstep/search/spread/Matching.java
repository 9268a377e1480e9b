package dev.lockstep.search.spread;

import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/**
 * Fills one terminal's incoming channels for one step with chunks that its neighbours hold and it wants. Only the
 * chunks have weights, so adding them rarest first along augmenting paths gives a matching of maximum weight. A chunk
 * that only one neighbour has can take only one channel, so most channels are filled without any such path.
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
    private final int[] path = new int[1];
    // One slot for each free channel on which something is offered.
    private final int[] channels;
    private final int[] carried;
    private final int[] triedIn;
    private int slots;
    private int attempt;
    private int salt;
    private long work;

    Matching(Trees trees, Walk walk, Holdings holdings, Rarity rarity, Scout scout, SplittableRandom random) {
        this.trees = trees;
        this.walk = walk;
        this.holdings = holdings;
        this.rarity = rarity;
        this.scout = scout;
        this.random = random;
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
        int room = Math.min(slots, scout.room(walk, terminal, time));
        work += room > 0 ? rarity.survey(terminal) : 0;
        salt = random.nextInt() | 1;
        for (int slot = 0; slot < slots && room > 0; slot++) {
            carried[slot] = rarestOwn(slot, terminal, start);
            room -= carried[slot] == FREE ? 0 : 1;
        }
        for (int sharers = 2; room > 0 && sharers <= Rarity.CROWDED; sharers++) {
            room = addShared(sharers, room, terminal, start);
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
        slots = 0;
        int degree = walk.degree(terminal);
        for (int i = 0, turn = random.nextInt(degree); i < degree; i++) {
            int channel = walk.channels[walk.first[terminal] + (turn + i) % degree];
            int neighbour = walk.beyond[channel];
            if (neighbour < trees.terminals
                    && usable.test(channel)
                    && scout.isFree(walk.resources[channel], start)
                    && scout.hasPort(walk.farPorts, neighbour, start)
                    && holdings.offers(neighbour, terminal)) {
                channels[slots] = channel;
                carried[slots++] = FREE;
            }
        }
        work += (long) degree * holdings.words;
    }

    /** The rarest wanted chunk that only a slot's neighbour has, or {@link #FREE}. */
    private int rarestOwn(int slot, int terminal, int start) {
        int neighbour = walk.beyond[channels[slot]];
        int best = FREE;
        long least = Long.MAX_VALUE;
        for (int word = 0; word < holdings.words; word++) {
            long own = holdings.held[neighbour][word] & holdings.wanted[terminal][word] & rarity.sharedBy(1, word);
            work += Long.bitCount(own);
            for (; own != 0; own &= own - 1) {
                int chunk = word << 6 | Long.numberOfTrailingZeros(own);
                long key = key(chunk);
                if (key < least && holdings.heldAt(neighbour, chunk, start)) {
                    least = key;
                    best = chunk;
                }
            }
        }
        return best;
    }

    /** Adds chunks that so many neighbours have, rarest first, and returns the room that is left. */
    private int addShared(int sharers, int room, int terminal, int start) {
        rarest.clear();
        for (int word = 0; word < holdings.words; word++) {
            long offered = 0;
            for (int slot = 0; slot < slots; slot++) {
                offered |= holdings.held[walk.beyond[channels[slot]]][word];
            }
            offered &= holdings.wanted[terminal][word] & rarity.sharedBy(sharers, word);
            work += 2L * Long.bitCount(offered);
            for (; offered != 0; offered &= offered - 1) {
                int chunk = word << 6 | Long.numberOfTrailingZeros(offered);
                rarest.push(key(chunk), chunk);
            }
        }
        int left = room;
        attempt++;
        while (left > 0 && !rarest.isEmpty()) {
            if (augment(rarest.pop(), start)) {
                left--;
                attempt++;
            }
        }
        return left;
    }

    private long key(int chunk) {
        return (long) holdings.copies(chunk) << TIE_BITS | ((chunk + 1) * salt) >>> (Integer.SIZE - TIE_BITS);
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
