package dev.lockstep.simulate.engine;

/**
 * iSLIP switch allocation where no port can have more than two segments, as with two virtual channels. A round-robin
 * arbiter with two requesters gives priority to the one that did not move last. So the pointers are read only when a
 * pair forms, and a cycle is one pass over the pairs at outputs and one over those at inputs, without a branch.
 *
 * <p>A port's pointers are not updated while it has a pair. They are set when a tail leaves and ends the pair.
 */
final class TwoVcAllocator implements SwitchAllocator {
    private final SwitchPorts ports;
    private final FlowControl flow;

    /** At inputs, then at outputs: for each pair the segment with priority, the other, and their port. */
    private final IntList[] pairs = {new IntList(), new IntList()};

    /** By port: the index of its pair in the list. */
    private final int[] pairIndex;

    TwoVcAllocator(SwitchPorts ports, FlowControl flow) {
        this.ports = ports;
        this.flow = flow;
        pairIndex = new int[ports.count()];
    }

    @Override
    public void add(int segment) {
        int in = ports.input(segment);
        int out = ports.output(segment);
        if (ports.members(in) > 0) {
            int other = ports.onlyMember(in);
            ports.advancePointersIfMoved(other);
            addPair(in, segment, other, ports.acceptRank(segment) - ports.acceptRank(other));
        }
        if (ports.members(out) > 0) {
            int other = ports.onlyMember(out);
            ports.advancePointersIfMoved(other);
            addPair(out, segment, other, ports.grantRank(segment) - ports.grantRank(other));
        }
        ports.updateMembers(in, segment, 1);
        ports.updateMembers(out, segment, 1);
    }

    @Override
    public void remove(int segment) {
        removeFromPort(ports.input(segment), segment);
        removeFromPort(ports.output(segment), segment);
        ports.advancePointers(segment);
    }

    @Override
    public void allocate(int words) {
        arbitrate(pairs[1], flow.previousMoves(), flow.moves());
        arbitrate(pairs[0], flow.previousMoves(), flow.moves());
    }

    @Override
    public void listPriorities(IntList list) {
        for (IntList side : pairs) {
            for (int at = 0; at < side.size; at += 3) {
                list.add(side.items[at]);
            }
        }
    }

    @Override
    public void resetPointers(int wire) {
        ports.resetPointers(wire);
    }

    private static void arbitrate(IntList list, long[] before, long[] moves) {
        int[] pairs = list.items;
        for (int at = 0; at < list.size; at += 3) {
            int first = pairs[at];
            int second = pairs[at + 1];
            int swap = (first ^ second) & -((int) (before[first >>> 6] >>> first) & 1);
            pairs[at] = first ^= swap;
            pairs[at + 1] = second ^= swap;
            moves[second >>> 6] &= ~((moves[first >>> 6] >>> first & 1) << second);
        }
    }

    /** The added segment has priority if its rank is lower, so if the difference is negative. */
    private void addPair(int port, int added, int other, int difference) {
        IntList list = pairs[port & 1];
        int[] items = list.reserve(3);
        int swap = (added ^ other) & (difference >> 31);
        pairIndex[port] = list.size;
        items[list.size++] = other ^ swap;
        items[list.size++] = added ^ swap;
        items[list.size++] = port;
    }

    private void removeFromPort(int port, int segment) {
        ports.updateMembers(port, segment, -1);
        if (ports.members(port) > 0) {
            ports.advancePointersIfMoved(ports.onlyMember(port));
            IntList list = pairs[port & 1];
            int[] items = list.items;
            int gap = pairIndex[port];
            int last = list.size -= 3;
            items[gap] = items[last];
            items[gap + 1] = items[last + 1];
            items[gap + 2] = items[last + 2];
            pairIndex[items[gap + 2]] = gap;
        }
    }
}
