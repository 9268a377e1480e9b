package dev.lockstep.search.tree.construction;

import dev.lockstep.graph.MinHeap;
import dev.lockstep.search.tree.Direction;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/**
 * Fills one terminal's incoming channels for one step with chunks that its neighbours hold and it wants. Only the
 * chunks have weights, so adding them rarest first along augmenting paths gives a matching of maximum weight. A chunk
 * that only one neighbour has can take only one channel, so most channels are filled without any such path.
 */
final class ChannelMatcher {
    private static final int FREE = -1;
    private static final int TIE_BITS = 12;

    private final TreeBuilder builder;
    private final Direction up;
    private final Holdings holdings;
    private final ChunkRarity rarity;
    private final SplittableRandom random;
    private final MinHeap rarest = new MinHeap(24);
    private final int[] path = new int[1];
    // One slot for each free channel on which something is offered.
    private final int[] channels;
    private final int[] carried;
    private final int[] triedIn;
    private int slots;
    private int attempt;
    private int salt;
    private long looks;

    ChannelMatcher(TreeBuilder builder, Holdings holdings, ChunkRarity rarity, SplittableRandom random) {
        this.builder = builder;
        up = builder.up;
        this.holdings = holdings;
        this.rarity = rarity;
        this.random = random;
        channels = new int[builder.network.channels()];
        carried = new int[channels.length];
        triedIn = new int[channels.length];
    }

    /** The chunks and words of bit sets looked at so far. */
    long looks() {
        return looks;
    }

    /** Serves a terminal over some of its channels. */
    void serve(int terminal, int time, IntPredicate usable) {
        if (!builder.hasFreePort(up.anchorPorts(), terminal, time)) {
            return;
        }
        int start = time - builder.timing.hopDelay();
        collectOffers(terminal, start, usable);
        int room = Math.min(slots, builder.room(up, terminal, time));
        looks += room > 0 ? rarity.survey(terminal) : 0;
        salt = random.nextInt() | 1;
        for (int slot = 0; slot < slots && room > 0; slot++) {
            carried[slot] = rarestOwn(slot, terminal, start);
            room -= carried[slot] == FREE ? 0 : 1;
        }
        for (int sharers = 2; room > 0 && sharers <= ChunkRarity.MAX_COUNTED; sharers++) {
            room = addShared(sharers, room, terminal, start);
        }
        for (int slot = 0; slot < slots; slot++) {
            if (carried[slot] != FREE && builder.hasFreePort(up.farPorts(), up.farEnd(channels[slot]), start)) {
                path[0] = channels[slot];
                holdings.deliver(terminal, carried[slot], start, path, 1);
            }
        }
    }

    private void collectOffers(int terminal, int start, IntPredicate usable) {
        slots = 0;
        int degree = up.degree(terminal);
        for (int i = 0, turn = random.nextInt(degree); i < degree; i++) {
            int channel = up.channel(terminal, (turn + i) % degree);
            int neighbour = up.farEnd(channel);
            if (neighbour < builder.terminals
                    && usable.test(channel)
                    && builder.occupancy.isFree(channel, start)
                    && builder.hasFreePort(up.farPorts(), neighbour, start)
                    && holdings.offers(neighbour, terminal)) {
                channels[slots] = channel;
                carried[slots++] = FREE;
            }
        }
        looks += (long) degree * holdings.words;
    }

    /** The rarest wanted chunk that only a slot's neighbour has, or {@link #FREE}. */
    private int rarestOwn(int slot, int terminal, int start) {
        int neighbour = up.farEnd(channels[slot]);
        int best = FREE;
        long minKey = Long.MAX_VALUE;
        for (int word = 0; word < holdings.words; word++) {
            long own = holdings.held[neighbour][word] & holdings.wanted[terminal][word] & rarity.sharedBy(1, word);
            looks += Long.bitCount(own);
            for (; own != 0; own &= own - 1) {
                int chunk = word << 6 | Long.numberOfTrailingZeros(own);
                long key = key(chunk);
                if (key < minKey && holdings.heldAt(neighbour, chunk, start)) {
                    minKey = key;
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
                offered |= holdings.held[up.farEnd(channels[slot])][word];
            }
            offered &= holdings.wanted[terminal][word] & rarity.sharedBy(sharers, word);
            looks += 2L * Long.bitCount(offered);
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
        int neighbour = up.farEnd(channels[slot]);
        return holdings.holds(neighbour, chunk) && holdings.heldAt(neighbour, chunk, start);
    }
}
