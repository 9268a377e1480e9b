package dev.lockstep.simulate;

import java.util.Arrays;
import java.util.List;

/** A worm of the plain model, with the cycle of each of its moves. What has not happened is -1. */
final class PlainWorm {
    /** A channel, and the virtual channels that the worm may take on it. */
    record Hop(int channel, int firstVc, int lastVc) {}

    final int number;
    final int source;
    final int sink;
    final int flits;
    final List<Hop> hops;

    /** By hop, from the injection to the ejection, and by flit. */
    final long[][] moves;

    int sent;
    int received;
    long injected = -1;
    long delivered = -1;

    PlainWorm(int number, int source, int sink, int flits, List<Hop> hops) {
        this.number = number;
        this.source = source;
        this.sink = sink;
        this.flits = flits;
        this.hops = hops;
        moves = new long[hops.size() + 2][flits];
        Arrays.stream(moves).forEach(row -> Arrays.fill(row, -1));
    }
}
