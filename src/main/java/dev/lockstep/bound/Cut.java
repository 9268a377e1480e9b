package dev.lockstep.bound;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective.Pair;
import java.util.BitSet;

/**
 * A split of the nodes into inside and outside, with its traffic and its channels kept up to date as nodes change
 * sides. A flip costs the node's channels and listed pairs. Arrays of two are indexed by the side that is left.
 */
final class Cut {
    private final Network network;
    private final Traffic traffic;
    private final boolean halfDuplex;
    private final boolean[] sends;
    private final boolean[] receives;
    /** Whether a channel is the first of its carrier, so that a half-duplex link counts once. */
    private final boolean[] leads;

    private final int[] side;
    private final int[] senders = new int[2];
    private final int[] receivers = new int[2];
    private final int[] channels = new int[2];
    private final long[] listed = new long[2];
    private int carriers;

    /** Starts with every node outside, which is side 0. */
    Cut(Setting setting) {
        network = setting.network();
        traffic = setting.traffic();
        halfDuplex = setting.capacity().halfDuplex();
        side = new int[network.nodes()];
        sends = new boolean[network.nodes()];
        receives = new boolean[network.nodes()];
        setting.collective().senders().forEach(node -> sends[node] = true);
        setting.collective().receivers().forEach(node -> receives[node] = true);
        senders[0] = setting.collective().senders().size();
        receivers[0] = setting.collective().receivers().size();
        leads = new boolean[network.channels()];
        for (int channel = 0; halfDuplex && channel < leads.length; channel++) {
            leads[channel] = network.link(channel) == channel;
        }
    }

    void flip(int node) {
        tally(node, -1);
        side[node] ^= 1;
        tally(node, 1);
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

    /** The chunks for each channel, in the worse direction or, under half duplex, in both together. */
    double load() {
        long outward = traffic.leaving(senders[1], receivers[0], listed[1]);
        long inward = traffic.leaving(senders[0], receivers[1], listed[0]);
        double oneWay = Math.max(share(outward, channels[1]), share(inward, channels[0]));
        return halfDuplex ? Math.max(oneWay, share(outward + inward, carriers)) : oneWay;
    }

    private static double share(long chunks, int width) {
        return width == 0 ? 0 : (double) chunks / width;
    }

    private void tally(int node, int sign) {
        senders[side[node]] += sends[node] ? sign : 0;
        receivers[side[node]] += receives[node] ? sign : 0;
        for (int channel = network.firstOut(node); channel < network.firstOut(node + 1); channel++) {
            tallyChannel(channel, sign);
        }
        for (int index = 0; index < network.inDegree(node); index++) {
            tallyChannel(network.inChannel(node, index), sign);
        }
        for (Pair pair : traffic.listedAt(node)) {
            if (side[pair.sender()] != side[pair.receiver()]) {
                listed[side[pair.sender()]] += (long) sign * pair.count();
            }
        }
    }

    private void tallyChannel(int channel, int sign) {
        int left = side[network.from(channel)];
        if (left != side[network.to(channel)]) {
            channels[left] += sign;
            carriers += leads[channel] ? sign : 0;
        }
    }
}
