package dev.lockstep.simulate.engine;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Switch allocation for any number of virtual channels, and for half duplex. It lists the requests of the segments that
 * share a port. A round robin is then a minimum over ranks, so a cycle costs O(contenders) at any radix.
 */
final class IslipAllocator implements SwitchAllocator {
    private static final int REFUSED = Integer.MAX_VALUE;

    private final SwitchPorts ports;
    private final FlowControl flow;
    private final @Nullable HalfDuplexArbiter turns;
    private final IntList contenders = new IntList();
    private final IntList ranks = new IntList();

    /** By port: the lowest rank that asks for it in this cycle. */
    private final int[] best;

    /** A bit for each segment that shares a port, and a copy to work on. Under half duplex all do. */
    private long[] shared = {};

    private long[] asking = {};

    IslipAllocator(SwitchPorts ports, FlowControl flow, @Nullable HalfDuplexArbiter turns) {
        this.ports = ports;
        this.flow = flow;
        this.turns = turns;
        best = new int[ports.count()];
        Arrays.fill(best, REFUSED);
    }

    @Override
    public void join(int segment) {
        enter(ports.input(segment), segment);
        enter(ports.output(segment), segment);
        if (!isAlone(segment)) {
            shared[segment >>> 6] |= 1L << segment;
        }
    }

    @Override
    public void leave(int segment) {
        ports.pass(segment);
        shared[segment >>> 6] &= ~(1L << segment);
        exit(ports.input(segment), segment);
        exit(ports.output(segment), segment);
    }

    @Override
    public void allocate(int words) {
        long[] moves = flow.moves();
        if (shared.length < words) {
            shared = Arrays.copyOf(shared, moves.length);
            asking = new long[moves.length];
        }
        for (int word = 0; word < words; word++) {
            asking[word] = moves[word] & shared[word];
        }
        contenders.size = 0;
        contenders.addBits(asking, words);
        if (turns != null) {
            turns.giveWay(contenders);
        }
        int[] rank = ranks.reserve(contenders.size);
        grant(contenders.items, contenders.size, rank);
        accept(contenders.items, contenders.size, rank);
        settle(contenders.items, contenders.size, rank, moves);
        if (turns != null) {
            turns.pass(contenders);
        }
    }

    @Override
    public void resetPointers(int wire) {
        ports.resetPointers(wire);
        if (turns != null) {
            turns.reset(wire);
        }
    }

    private boolean isAlone(int segment) {
        return turns == null && ports.members(ports.input(segment)) + ports.members(ports.output(segment)) == 2;
    }

    private void enter(int port, int segment) {
        int other = ports.sole(port);
        if (ports.members(port) == 1 && (shared[other >>> 6] >>> other & 1) == 0) {
            ports.catchUp(other);
            shared[other >>> 6] |= 1L << other;
        }
        ports.change(port, segment, 1);
    }

    /** The pointers are up to date with a segment that was shared, so its moves until now are forgotten. */
    private void exit(int port, int segment) {
        ports.change(port, segment, -1);
        int other = ports.sole(port);
        if (ports.members(port) == 1 && isAlone(other)) {
            shared[other >>> 6] &= ~(1L << other);
            flow.takeMoved(other);
        }
    }

    private void grant(int[] segments, int count, int[] rank) {
        for (int i = 0; i < count; i++) {
            int out = ports.output(segments[i]);
            rank[i] = ports.grantRank(segments[i]);
            best[out] = Math.min(best[out], rank[i]);
            best[ports.input(segments[i])] = REFUSED - 1;
        }
    }

    private void accept(int[] segments, int count, int[] rank) {
        for (int i = 0; i < count; i++) {
            int in = ports.input(segments[i]);
            int refused = (best[ports.output(segments[i])] - rank[i]) >> 31;
            rank[i] = ports.acceptRank(segments[i]) | (refused & REFUSED);
            best[in] = Math.min(best[in], rank[i]);
        }
    }

    private void settle(int[] segments, int count, int[] rank, long[] moves) {
        for (int i = 0; i < count; i++) {
            int segment = segments[i];
            best[ports.output(segment)] = REFUSED;
            if (rank[i] == best[ports.input(segment)]) {
                ports.pass(segment);
            } else {
                moves[segment >>> 6] ^= 1L << segment;
            }
        }
    }
}
