package dev.lockstep.search.tree;

import dev.lockstep.network.Distances;
import dev.lockstep.network.Network;
import dev.lockstep.search.kernel.Resources;
import dev.lockstep.search.kernel.RoutingRule;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The network as a path sees it that grows from one of its ends, the <em>anchor</em>: along the channels from a sender, or
 * against them from a receiver. Code that is written for a direction serves broadcasts and reductions alike.
 */
public final class Direction {
    private final boolean along;
    private final Distances distances;
    private final int[] firsts;
    private final int[] channels;
    private final int[] farEnds;
    private final Ports anchorPorts;
    private final Ports farPorts;

    /** Ports of one kind. A terminal's run from {@code first} up to {@code end}, and none means no limit. */
    public static final class Ports {
        private final int[] firsts;

        private Ports(int terminals, IntUnaryOperator firstOfTerminal) {
            firsts = IntStream.rangeClosed(0, terminals).map(firstOfTerminal).toArray();
        }

        public int first(int terminal) {
            return firsts[terminal];
        }

        public int end(int terminal) {
            return firsts[terminal + 1];
        }

        public boolean exist() {
            return firsts[0] < firsts[firsts.length - 1];
        }
    }

    public Direction(Network network, Resources resources, boolean along) {
        this.along = along;
        distances = network.distances();
        firsts = new int[network.nodes() + 1];
        channels = new int[network.channels()];
        for (int node = 0; node < network.nodes(); node++) {
            int degree = along ? network.outDegree(node) : network.inDegree(node);
            firsts[node + 1] = firsts[node] + degree;
            for (int i = 0; i < degree; i++) {
                channels[firsts[node] + i] = along ? network.firstOut(node) + i : network.inChannel(node, i);
            }
        }
        farEnds = IntStream.range(0, channels.length)
                .map(along ? network::to : network::from)
                .toArray();
        anchorPorts = new Ports(network.terminals(), along ? resources::firstInjection : resources::firstEjection);
        farPorts = new Ports(network.terminals(), along ? resources::firstEjection : resources::firstInjection);
    }

    public int degree(int node) {
        return firsts[node + 1] - firsts[node];
    }

    /** One of the channels that lead on from a node, for an index below its degree. */
    public int channel(int node, int index) {
        return channels[firsts[node] + index];
    }

    /** The node that a channel leads on to. */
    public int farEnd(int channel) {
        return farEnds[channel];
    }

    /** The ports that a transfer needs at the anchor. */
    public Ports anchorPorts() {
        return anchorPorts;
    }

    /** The ports that it needs at its other end. */
    public Ports farPorts() {
        return farPorts;
    }

    /** How many transfers a terminal can be the anchor of in one step. */
    public int capacity(int terminal) {
        int ports = anchorPorts.end(terminal) - anchorPorts.first(terminal);
        return ports == 0 ? degree(terminal) : ports;
    }

    public int distance(int anchor, int node) {
        return along ? distances.between(anchor, node) : distances.between(node, anchor);
    }

    /**
     * Lists the channels that lead on from a node along a shortest path to the root of a tree, and counts them. A path from
     * the root keeps the rule's order as a whole.
     */
    public int listNearer(RoutingRule rule, int node, int root, int[] into) {
        int count = 0;
        for (int i = 0; i < degree(node); i++) {
            into[count] = channel(node, i);
            count += distance(farEnd(into[count]), root) < distance(node, root)
                            && (along || rule.keepsJourney(into[count], root))
                    ? 1
                    : 0;
        }
        return count;
    }

    /** Whether an allowed path of so many hops may go on over a channel. */
    public boolean allows(RoutingRule rule, int anchor, int hops, int channel) {
        return along ? rule.mayFollow(channel, hops, anchor) : rule.mayPrecede(channel, hops, anchor);
    }
}
