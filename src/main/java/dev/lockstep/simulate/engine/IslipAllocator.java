package dev.lockstep.simulate.engine;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * iSLIP switch allocation for any number of virtual channels, and for half duplex. It lists the requests of the
 * segments that share a port. A request's rank is its distance from the arbiter's pointer, so round-robin arbitration
 * is a minimum over ranks, and a cycle costs O(requests) at any radix.
 */
final class IslipAllocator implements SwitchAllocator {
    private static final int NO_GRANT = Integer.MAX_VALUE;

    private final SwitchPorts ports;
    private final FlowControl flow;
    private final @Nullable HalfDuplexArbiter halfDuplex;
    private final IntList requesters = new IntList();
    private final IntList ranks = new IntList();

    /** By port: the lowest rank of its requests in this cycle. */
    private final int[] minRank;

    /**
     * A bit for each segment that shares a port, and for each of those that requests the switch in this cycle. Under
     * half duplex every segment counts as sharing.
     */
    private long[] shared = {};

    private long[] requesting = {};

    IslipAllocator(SwitchPorts ports, FlowControl flow, @Nullable HalfDuplexArbiter halfDuplex) {
        this.ports = ports;
        this.flow = flow;
        this.halfDuplex = halfDuplex;
        minRank = new int[ports.count()];
        Arrays.fill(minRank, NO_GRANT);
    }

    @Override
    public void add(int segment) {
        addToPort(ports.input(segment), segment);
        addToPort(ports.output(segment), segment);
        if (!isAlone(segment)) {
            shared[segment >>> 6] |= 1L << segment;
        }
    }

    @Override
    public void remove(int segment) {
        ports.advancePointers(segment);
        shared[segment >>> 6] &= ~(1L << segment);
        removeFromPort(ports.input(segment), segment);
        removeFromPort(ports.output(segment), segment);
    }

    @Override
    public void allocate(int words) {
        long[] moves = flow.moves();
        if (shared.length < words) {
            shared = Arrays.copyOf(shared, moves.length);
            requesting = new long[moves.length];
        }
        for (int word = 0; word < words; word++) {
            requesting[word] = moves[word] & shared[word];
        }
        requesters.size = 0;
        requesters.addBits(requesting, words);
        if (halfDuplex != null) {
            halfDuplex.arbitrate(requesters);
        }
        int[] rank = ranks.reserve(requesters.size);
        grant(requesters.items, requesters.size, rank);
        accept(requesters.items, requesters.size, rank);
        applyMatching(requesters.items, requesters.size, rank, moves);
        if (halfDuplex != null) {
            halfDuplex.updatePriorities(requesters);
        }
    }

    @Override
    public void listPriorities(IntList list) {
        IntList sharing = new IntList();
        sharing.addBits(shared, shared.length);
        for (int i = 0; i < sharing.size; i++) {
            int segment = sharing.items[i];
            list.add(ports.grantRank(segment));
            list.add(ports.acceptRank(segment));
            list.add(halfDuplex != null && halfDuplex.hasLowPriority(segment) ? 1 : 0);
        }
    }

    @Override
    public void resetPointers(int wire) {
        ports.resetPointers(wire);
        if (halfDuplex != null) {
            halfDuplex.reset(wire);
        }
    }

    private boolean isAlone(int segment) {
        return halfDuplex == null && ports.members(ports.input(segment)) + ports.members(ports.output(segment)) == 2;
    }

    private void addToPort(int port, int segment) {
        int other = ports.onlyMember(port);
        if (ports.members(port) == 1 && (shared[other >>> 6] >>> other & 1) == 0) {
            ports.advancePointersIfMoved(other);
            shared[other >>> 6] |= 1L << other;
        }
        ports.updateMembers(port, segment, 1);
    }

    /** A segment that is left alone has its moved flag cleared, as the pointers already reflect its moves. */
    private void removeFromPort(int port, int segment) {
        ports.updateMembers(port, segment, -1);
        int other = ports.onlyMember(port);
        if (ports.members(port) == 1 && isAlone(other)) {
            shared[other >>> 6] &= ~(1L << other);
            flow.getAndClearMoved(other);
        }
    }

    private void grant(int[] segments, int count, int[] rank) {
        for (int i = 0; i < count; i++) {
            int out = ports.output(segments[i]);
            rank[i] = ports.grantRank(segments[i]);
            minRank[out] = Math.min(minRank[out], rank[i]);
            minRank[ports.input(segments[i])] = NO_GRANT - 1;
        }
    }

    private void accept(int[] segments, int count, int[] rank) {
        for (int i = 0; i < count; i++) {
            int in = ports.input(segments[i]);
            int refused = (minRank[ports.output(segments[i])] - rank[i]) >> 31;
            rank[i] = ports.acceptRank(segments[i]) | (refused & NO_GRANT);
            minRank[in] = Math.min(minRank[in], rank[i]);
        }
    }

    private void applyMatching(int[] segments, int count, int[] rank, long[] moves) {
        for (int i = 0; i < count; i++) {
            int segment = segments[i];
            minRank[ports.output(segment)] = NO_GRANT;
            if (rank[i] == minRank[ports.input(segment)]) {
                ports.advancePointers(segment);
            } else {
                moves[segment >>> 6] ^= 1L << segment;
            }
        }
    }
}
