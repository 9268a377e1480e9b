package dev.lockstep.simulate.engine;

import dev.lockstep.schedule.RouterConfig;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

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

    private final MoveHistory history;

    /** Null if all links have the router's latency. */
    private final @Nullable UnequalLinks unequalLinks;

    private long[] masks = {};
    private long[] moves = {0};
    private long[] headBits = {};
    private long[] tailBits = {};

    private long flitHops;
    private long flitsEjected;

    FlowControl(LinkLatencies links) {
        router = links.router();
        RouterConfig slowest = links.slowest();
        history = new MoveHistory(
                Math.max(Math.max(slowest.flitLatency(), slowest.creditLatency()), router.ejectionCreditLoop()) + 1);
        unequalLinks = links.isUniform() ? null : new UnequalLinks(router);
    }

    /** While a move is remembered, its segment cannot serve another worm. */
    MoveHistory history() {
        return history;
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
            if (unequalLinks != null) {
                unequalLinks.clear(word, all);
            }
        }
    }

    void activate(int segment) {
        masks[(segment >>> 6) * STRIDE + ACTIVE] |= 1L << segment;
    }

    /** Sets the latency of the link from a segment to the next. */
    void setLatency(int segment, int latency) {
        if (unequalLinks != null) {
            unequalLinks.set(segment, latency);
        }
    }

    /** Lists, in ascending order, the segments that have a virtual channel and a tail to send. */
    void listActive(int words, IntList list) {
        long[] active = new long[words];
        Arrays.setAll(active, word -> masks[word * STRIDE + ACTIVE]);
        list.addBits(active, words);
    }

    /** Counts flits as sent by a segment, where as many have reached it and left the next. None may be its tail. */
    void moveBodyFlits(int segment, int count) {
        flitsBeforeTail.set(segment >>> 6, 1L << segment, flitsBeforeTail.get(segment) - count);
        flitsEjected += isLast(segment) ? count : 0;
        flitHops += isLast(segment) || isSource(segment) ? 0 : count;
    }

    boolean isSource(int segment) {
        return (masks[(segment >>> 6) * STRIDE + SOURCE] >>> segment & 1) != 0;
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
        return history.ago(1);
    }

    /** Begins a cycle: every active segment with a flit and a credit requests the switch. */
    void request(int words) {
        moves = history.advance();
        long[] before = history.ago(1);
        long[] atTerminal = history.ago(RouterConfig.INJECTION);
        long[] onLink = history.ago(router.flitLatency());
        long[] freed = history.ago(router.creditLatency());
        long[] consumed = history.ago(router.ejectionCreditLoop());
        if (unequalLinks != null) {
            unequalLinks.collect(history, words);
            onLink = unequalLinks.flitsArriving();
            freed = unequalLinks.creditsArriving();
        }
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

    private void grow(int words) {
        masks = Arrays.copyOf(masks, words * STRIDE);
        headBits = new long[words];
        tailBits = new long[words];
        flits.grow(words);
        credits.grow(words);
        flitsBeforeTail.grow(words);
        history.grow(words);
        if (unequalLinks != null) {
            unequalLinks.grow(words);
        }
    }
}
