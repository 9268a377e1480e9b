package dev.lockstep.simulate.engine;

/**
 * Switch allocation where no port can have more than two segments, as with two virtual channels. A round robin between
 * two comes down to this: whoever moved last gives way. So the pointers are read only when a pair forms, and a cycle is
 * one pass over the pairs at outputs and one over those at inputs, without a branch.
 *
 * <p>The pointers of a port with a pair may be anything, for the tail that ends the pair sets them.
 */
final class TwoVcAllocator implements SwitchAllocator {
    private final SwitchPorts ports;
    private final FlowControl flow;

    /** At inputs, then at outputs: for each pair the favoured segment, the other, and their port. */
    private final IntList[] pairs = {new IntList(), new IntList()};

    /** By port: where its pair stands in the list. */
    private final int[] places;

    TwoVcAllocator(SwitchPorts ports, FlowControl flow) {
        this.ports = ports;
        this.flow = flow;
        places = new int[ports.count()];
    }

    @Override
    public void join(int segment) {
        int in = ports.input(segment);
        int out = ports.output(segment);
        if (ports.members(in) > 0) {
            int other = ports.sole(in);
            ports.catchUp(other);
            pair(in, segment, other, ports.acceptRank(segment) - ports.acceptRank(other));
        }
        if (ports.members(out) > 0) {
            int other = ports.sole(out);
            ports.catchUp(other);
            pair(out, segment, other, ports.grantRank(segment) - ports.grantRank(other));
        }
        ports.change(in, segment, 1);
        ports.change(out, segment, 1);
    }

    @Override
    public void leave(int segment) {
        part(ports.input(segment), segment);
        part(ports.output(segment), segment);
        ports.pass(segment);
    }

    @Override
    public void allocate(int words) {
        fight(pairs[1], flow.movesBefore(), flow.moves());
        fight(pairs[0], flow.movesBefore(), flow.moves());
    }

    @Override
    public void resetPointers(int wire) {
        ports.resetPointers(wire);
    }

    private static void fight(IntList list, long[] before, long[] moves) {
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

    /** The newcomer is favoured if its rank is lower, so if the difference is negative. */
    private void pair(int port, int newcomer, int other, int difference) {
        IntList list = pairs[port & 1];
        int[] items = list.reserve(3);
        int swap = (newcomer ^ other) & (difference >> 31);
        places[port] = list.size;
        items[list.size++] = other ^ swap;
        items[list.size++] = newcomer ^ swap;
        items[list.size++] = port;
    }

    private void part(int port, int segment) {
        ports.change(port, segment, -1);
        if (ports.members(port) > 0) {
            ports.catchUp(ports.sole(port));
            IntList list = pairs[port & 1];
            int[] items = list.items;
            int gap = places[port];
            int last = list.size -= 3;
            items[gap] = items[last];
            items[gap + 1] = items[last + 1];
            items[gap + 2] = items[last + 2];
            places[items[gap + 2]] = gap;
        }
    }
}
