package dev.lockstep.bound;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective.Pair;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * A split of the nodes into inside and outside, with its traffic and its channels kept up to date as nodes change
 * sides. A flip costs the node's channels and listed pairs. Arrays of two are indexed by the side that is left.
 */
final class Cut {
    private static final long FULL_WIDTH = 1L << 32;

    private final Network network;
    private final CutTraffic traffic;
    private final boolean halfDuplex;

    /** Whether a channel is the first of its resource, so that a half-duplex link counts once. */
    private final boolean[] firstOfResource;

    /** By channel, its rate in whole parts of the fastest, so that sums do not drift. */
    private final long[] width;

    private final int[] side;
    private final List<PartSides> parts;
    private final long[] channels = new long[2];
    private final long[] chunks = new long[2];
    private long resources;

    /** Starts with every node outside, which is side 0. */
    Cut(BoundContext context) {
        network = context.network();
        traffic = context.traffic();
        halfDuplex = context.halfDuplex();
        double[] rates = context.channels()
                .mapToDouble(channel -> context.resources().channel(channel).rate())
                .toArray();
        double fastest = Arrays.stream(rates).max().orElseThrow();
        width = Arrays.stream(rates)
                .mapToLong(rate -> (long) Math.ceil(rate / fastest * FULL_WIDTH))
                .toArray();
        side = new int[network.nodes()];
        parts = traffic.parts().stream().map(PartSides::new).toList();
        firstOfResource = new boolean[network.channels()];
        for (int channel = 0; halfDuplex && channel < firstOfResource.length; channel++) {
            firstOfResource[channel] = network.link(channel) == channel;
        }
    }

    void flip(int node) {
        int old = side[node];
        side[node] ^= 1;
        flipChannels(node, old);
        for (int part : traffic.partsAt(node)) {
            parts.get(part).flip(node, old);
        }
    }

    void moveTo(BitSet inside) {
        for (int node = 0; node < side.length; node++) {
            if (inside.get(node) != (side[node] == 1)) {
                flip(node);
            }
        }
    }

    BitSet inside() {
        BitSet inside = new BitSet(side.length);
        for (int node = 0; node < side.length; node++) {
            inside.set(node, side[node] == 1);
        }
        return inside;
    }

    /** The chunks for each unit of width, in the worse direction or, under half duplex, in both together. */
    double load() {
        long outward = chunks[1];
        long inward = chunks[0];
        double oneWay = Math.max(chunksPerWidth(outward, channels[1]), chunksPerWidth(inward, channels[0]));
        return halfDuplex ? Math.max(oneWay, chunksPerWidth(outward + inward, resources)) : oneWay;
    }

    private static double chunksPerWidth(long chunks, long width) {
        return width == 0 ? 0 : (double) chunks / width;
    }

    /** Channels to the side that a node has left join the cut, and those to its new side leave it. */
    private void flipChannels(int node, int old) {
        for (int channel = network.firstOut(node); channel < network.firstOut(node + 1); channel++) {
            int far = side[network.to(channel)];
            countChannel(channel, far ^ 1, far == old ? 1 : -1);
        }
        for (int index = 0; index < network.inDegree(node); index++) {
            int channel = network.inChannel(node, index);
            int far = side[network.from(channel)];
            countChannel(channel, far, far == old ? 1 : -1);
        }
    }

    private void countChannel(int channel, int left, int sign) {
        channels[left] += sign * width[channel];
        resources += firstOfResource[channel] ? sign * width[channel] : 0;
    }

    /** A part's senders, receivers and listed chunks on each side. */
    private final class PartSides {
        private final PartTraffic part;
        private final int[] senders = new int[2];
        private final int[] receivers = new int[2];
        private final long[] listed = new long[2];

        PartSides(PartTraffic part) {
            this.part = part;
            senders[0] = (int) part.senders().count();
            receivers[0] = (int) part.receivers().count();
        }

        void flip(int node, int old) {
            countChunks(-1);
            if (part.sends(node)) {
                senders[old]--;
                senders[old ^ 1]++;
            }
            if (part.receives(node)) {
                receivers[old]--;
                receivers[old ^ 1]++;
            }
            for (Pair pair : part.listedAt(node)) {
                boolean outward = pair.sender() == node;
                int far = side[outward ? pair.receiver() : pair.sender()];
                listed[outward ? far ^ 1 : far] += far == old ? pair.count() : -pair.count();
            }
            countChunks(1);
        }

        private void countChunks(int sign) {
            for (int left = 0; left < 2; left++) {
                chunks[left] += sign * part.leaving(senders[left], receivers[left ^ 1], listed[left]);
            }
        }
    }
}
