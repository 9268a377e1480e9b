package dev.lockstep.simulate.engine;

import dev.lockstep.schedule.RouterConfig;
import java.util.Arrays;

/**
 * Credit-based flow control: the flits and credits of all worms, 64 segments to a word. A buffer holds one worm at a
 * time, so counters stand for its flits. Nothing travels on a link: the flits that arrive now are the moves of some
 * cycles ago, shifted one segment towards the head, and the credits are earlier moves shifted one towards the tail. A
 * cycle costs O(words).
 */
final class FlowControl {
    /** Each word has a record of masks. A segment is at its source, in its last router, or in between. */
    private static final int SOURCE = 0;

    private static final int LAST = 1;
    private static final int BETWEEN = 2;
    /** It has a virtual channel to send on, and its tail has not left. */
    private static final int ACTIVE = 3;
    /** Its head has yet to leave for another router. */
    private static final int HEAD_PENDING = 4;
    /** It has moved a flit since the switch allocator last asked. */
    private static final int MOVED = 5;

    private static final int STRIDE = 6;

    private final RouterConfig router;
    private final BitSlicedCounters flits = new BitSlicedCounters();
    private final BitSlicedCounters credits = new BitSlicedCounters();

    /** The flits that must leave before the tail. */
    private final BitSlicedCounters flitsBeforeTail = new BitSlicedCounters();

    /** The segments that moved a flit, in each of the last cycles: a ring of bit sets, each with a spare word. */
    private final long[][] history;

    private long[] masks = {};
    private long[] moves = {0};
    private long[] headBits = {};
    private long[] tailBits = {};
    private int current;
    private long flitHops;
    private long flitsEjected;

    FlowControl(RouterConfig router) {
        this.router = router;
        history = new long
                [Math.max(Math.max(router.flitLatency(), router.creditLatency()), router.ejectionCreditLoop()) + 1][1];
    }

    /** The cycles for which a move is remembered, and its segment therefore cannot serve another worm. */
    int historyLength() {
        return history.length;
    }

    long flitHops() {
        return flitHops;
    }

    long flitsEjected() {
        return flitsEjected;
    }

    /** Sets up a worm's segments, of which only the source is active. */
    void addWorm(int source, int last, int length) {
        if (last / Long.SIZE * STRIDE >= masks.length) {
            grow(2 * (last / Long.SIZE + 1));
        }
        for (int word = source / Long.SIZE; word <= last / Long.SIZE; word++) {
            long first = word == source / Long.SIZE ? 1L << source : 0;
            long end = word == last / Long.SIZE ? 1L << last : 0;
            long all = (first == 0 ? -1 : -first) & (2 * end - 1);
            long between = all & ~first & ~end;
            credits.set(word, all, router.buffer());
            flitsBeforeTail.set(word, all, length - 1);
            int at = word * STRIDE;
            masks[at + SOURCE] = (masks[at + SOURCE] & ~all) | first;
            masks[at + LAST] = (masks[at + LAST] & ~all) | end;
            masks[at + BETWEEN] = (masks[at + BETWEEN] & ~all) | between;
            masks[at + MOVED] &= ~all;
            masks[at + HEAD_PENDING] |= between;
            masks[at + ACTIVE] |= first;
        }
    }

    void activate(int segment) {
        masks[(segment >>> 6) * STRIDE + ACTIVE] |= 1L << segment;
    }

    boolean isLast(int segment) {
        return (masks[(segment >>> 6) * STRIDE + LAST] >>> segment & 1) != 0;
    }

    /** Whether a segment has moved a flit since this was last asked. */
    boolean getAndClearMoved(int segment) {
        int at = (segment >>> 6) * STRIDE + MOVED;
        long moved = masks[at] & (1L << segment);
        masks[at] ^= moved;
        return moved != 0;
    }

    /** How many of a segment's flits have yet to leave, if its tail has not. */
    int flitsLeft(int segment) {
        return flitsBeforeTail.get(segment) + 1;
    }

    /** The segments that move a flit in this cycle, a bit each. The switch allocator clears the bits of its losers. */
    long[] moves() {
        return moves;
    }

    /** The moves of the cycle before. */
    long[] previousMoves() {
        return movesAgo(1);
    }

    /** Begins a cycle: every active segment with a flit and a credit requests the switch. */
    void request(int words) {
        current = current + 1 == history.length ? 0 : current + 1;
        moves = history[current];
        long[] before = movesAgo(1);
        long[] atTerminal = movesAgo(RouterConfig.INJECTION);
        long[] onLink = movesAgo(router.flitLatency());
        long[] freed = movesAgo(router.creditLatency());
        long[] consumed = movesAgo(router.ejectionCreditLoop());
        long sentBelow = 0;
        for (int word = 0; word < words; word++) {
            int at = word * STRIDE;
            long source = masks[at + SOURCE];
            long between = masks[at + BETWEEN];
            long sent = (onLink[word] & between) | (atTerminal[word] & source);
            long returned = (fromNext(freed, word) & between)
                    | (fromNext(atTerminal, word) & source)
                    | (consumed[word] & masks[at + LAST]);
            long withFlit = source | flits.update(word, sent << 1 | sentBelow >>> 63, before[word] & ~source);
            moves[word] = masks[at + ACTIVE] & withFlit & credits.update(word, returned, before[word]);
            sentBelow = sent;
        }
    }

    /** Ends a cycle. Lists the segments that sent a head to another router or sent a tail, and tells if any moved. */
    boolean move(int words, IntList heads, IntList tails) {
        long any = 0;
        for (int word = 0; word < words; word++) {
            int at = word * STRIDE;
            long moving = moves[word];
            long head = moving & masks[at + HEAD_PENDING];
            long tail = moving & ~flitsBeforeTail.positive(word);
            flitsBeforeTail.update(word, 0, moving ^ tail);
            masks[at + HEAD_PENDING] ^= head;
            masks[at + ACTIVE] ^= tail;
            masks[at + MOVED] |= moving;
            flitHops += Long.bitCount(moving & masks[at + BETWEEN]);
            flitsEjected += Long.bitCount(moving & masks[at + LAST]);
            headBits[word] = head;
            tailBits[word] = tail;
            any |= moving;
        }
        heads.addBits(headBits, words);
        tails.addBits(tailBits, words);
        return any != 0;
    }

    private static long fromNext(long[] bits, int word) {
        return bits[word] >>> 1 | bits[word + 1] << 63;
    }

    private long[] movesAgo(int cycles) {
        return history[current >= cycles ? current - cycles : current - cycles + history.length];
    }

    private void grow(int words) {
        masks = Arrays.copyOf(masks, words * STRIDE);
        headBits = new long[words];
        tailBits = new long[words];
        flits.grow(words);
        credits.grow(words);
        flitsBeforeTail.grow(words);
        Arrays.setAll(history, cycle -> Arrays.copyOf(history[cycle], words + 1));
    }
}
