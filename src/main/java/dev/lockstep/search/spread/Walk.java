package dev.lockstep.search.spread;

import dev.lockstep.network.Distances;
import dev.lockstep.network.Grid;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.search.genome.Resources;
import java.util.Arrays;

/**
 * The network as a path sees it that grows from one of its ends, the anchor: along the channels from a sender, or
 * against them from a receiver. Code that is written for a walk serves broadcasts and reductions alike.
 *
 * <p>The channels that lead on from a node are {@code channels[first[node]]} up to {@code first[node + 1]}. A
 * terminal's ports are resources numbered in the same way, and none means no limit.
 */
final class Walk {
    static final int NONE = -1;

    final int[] first;
    final int[] channels;
    /** By channel: the node that it leads on to. */
    final int[] beyond;
    /** By channel. */
    final int[] resources;
    /** The ports that a transfer needs at the anchor. */
    final int[] anchorPorts;
    /** The ports that it needs at its other end. */
    final int[] farPorts;

    private final boolean along;
    private final int terminals;
    private final Distances distances;
    private final int[] dimensions;

    Walk(Network network, Resources numbering, boolean along) {
        this.along = along;
        terminals = network.terminals();
        distances = network.distances();
        first = new int[network.nodes() + 1];
        channels = new int[network.channels()];
        for (int node = 0; node < network.nodes(); node++) {
            int degree = along ? network.outDegree(node) : network.inDegree(node);
            first[node + 1] = first[node] + degree;
            for (int i = 0; i < degree; i++) {
                channels[first[node] + i] = along ? network.firstOut(node) + i : network.inChannel(node, i);
            }
        }
        beyond = new int[channels.length];
        resources = new int[channels.length];
        dimensions = new int[channels.length];
        anchorPorts = new int[terminals + 1];
        farPorts = new int[terminals + 1];
        Arrays.setAll(beyond, along ? network::to : network::from);
        Arrays.setAll(resources, numbering::ofChannel);
        Arrays.setAll(anchorPorts, along ? numbering::firstInjection : numbering::firstEjection);
        Arrays.setAll(farPorts, along ? numbering::firstEjection : numbering::firstInjection);
        network.grid().ifPresent(grid -> Arrays.setAll(dimensions, channel -> dimension(network, grid, channel)));
    }

    private static int dimension(Network network, Grid grid, int channel) {
        return grid.nextDimension(network.from(channel), network.to(channel));
    }

    int degree(int node) {
        return first[node + 1] - first[node];
    }

    /** How many transfers a terminal can be the anchor of in one step. */
    int capacity(int terminal) {
        int ports = anchorPorts[terminal + 1] - anchorPorts[terminal];
        return ports == 0 ? degree(terminal) : ports;
    }

    int distance(int anchor, int node) {
        return along ? distances.between(anchor, node) : distances.between(node, anchor);
    }

    /** Whether a path of so many hops, the last over {@code previous}, may go on over a channel. */
    boolean allows(Paths paths, int anchor, int hops, int previous, int channel) {
        Routing routing = paths.routing();
        if (routing == Routing.ANY) {
            return true;
        }
        if (distance(anchor, beyond[channel]) != hops + 1) {
            return false;
        }
        if (routing == Routing.MINIMAL || hops == 0) {
            return true;
        }
        return along ? dimensions[channel] >= dimensions[previous] : dimensions[channel] <= dimensions[previous];
    }

    /** Whether a whole path is allowed. */
    boolean allows(Paths paths, int anchor, int[] path, int hops) {
        for (int hop = 0; hop < hops; hop++) {
            int previous = hop == 0 ? NONE : path[hop - 1];
            if (!allows(paths, anchor, hop, previous, path[hop]) || (hop > 0 && !passes(paths, beyond[previous]))) {
                return false;
            }
        }
        return true;
    }

    boolean passes(Paths paths, int node) {
        return paths.pastTerminals() || node >= terminals;
    }
}
