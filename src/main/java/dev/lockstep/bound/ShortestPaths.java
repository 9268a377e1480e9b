package dev.lockstep.bound;

import dev.lockstep.graph.MinHeap;
import dev.lockstep.input.Limit;
import dev.lockstep.network.Network;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Dijkstra's algorithm towards one sink at a time, over the channels that routing allows, without allocating. */
final class ShortestPaths {
    private static final int NODE_BITS = Integer.SIZE - Integer.numberOfLeadingZeros(Limit.NODES.max() - 1);

    private final Commodities commodities;
    private final Network network;
    private final int[][] takenBy;
    private final BitSet[] allowed;
    private final double[] distance;
    private final int[] nextChannel;
    private final int[] settled;
    private int settledCount;
    private final boolean[] isSettled;
    private final MinHeap heap = new MinHeap(NODE_BITS);

    ShortestPaths(Commodities commodities, FlowResources resources) {
        this.commodities = commodities;

        network = commodities.network();
        takenBy = IntStream.range(0, network.channels())
                .mapToObj(channel -> resources.takenBy(commodities.originalChannel(channel)))
                .toArray(int[][]::new);
        allowed = new BitSet[network.terminals()];
        distance = new double[network.nodes()];
        nextChannel = new int[network.nodes()];
        settled = new int[network.nodes()];
        isSettled = new boolean[network.nodes()];
    }

    /** Finds the tree of shortest paths into a sink under lengths given by resource. */
    void towards(int sink, double[] lengths) {
        BitSet usable = allowedTowards(sink);
        Arrays.fill(distance, Double.POSITIVE_INFINITY);
        distance[sink] = 0;
        nextChannel[sink] = -1;
        settledCount = 0;
        Arrays.fill(isSettled, false);
        heap.push(0, sink);
        while (!heap.isEmpty()) {
            int node = heap.pop();
            if (isSettled[node]) {
                continue;
            }
            isSettled[node] = true;
            settled[settledCount++] = node;
            for (int index = 0; index < network.inDegree(node); index++) {
                int channel = network.inChannel(node, index);
                int from = network.from(channel);
                double through = distance[node];
                for (int resource : takenBy[channel]) {
                    through += lengths[resource];
                }
                if (through < distance[from] && !isSettled[from] && usable.get(channel)) {
                    distance[from] = through;
                    nextChannel[from] = channel;
                    heap.push(key(through), from);
                }
            }
        }
    }

    /** The summed length of the shortest paths of all chunks for a sink. It is exact for whole lengths. */
    double total(int sink, double[] lengths) {
        towards(sink, lengths);
        double total = 0;
        for (int i = 1; i < settledCount; i++) {
            total += commodities.supply(settled[i], sink) * distance[settled[i]];
        }
        return total;
    }

    /** The resources that a chunk takes by crossing a channel. */
    int[] takenBy(int channel) {
        return takenBy[channel];
    }

    /** The first channel of a node's shortest path; -1 at the sink. */
    int nextChannel(int node) {
        return nextChannel[node];
    }

    /** How many nodes reach the sink. */
    int reachedCount() {
        return settledCount;
    }

    /** The nodes that reach the sink, nearest first, from the sink itself at 0. */
    int nodeByDistance(int rank) {
        return settled[rank];
    }

    private BitSet allowedTowards(int sink) {
        if (allowed[sink] == null) {
            allowed[sink] = new BitSet(network.channels());
            for (int channel = 0; channel < network.channels(); channel++) {
                allowed[sink].set(channel, commodities.allows(channel, sink));
            }
        }
        return allowed[sink];
    }

    /**
     * A distance as a key of the heap. The bits of a non-negative double rise with its value, and dropping the lowest
     * leaves 41 significant ones. So the order is exact for whole distances below 2^41, and the lengths of a
     * certificate give less than 2^33. Other distances may be out of order by one part in 2^40, on which no bound
     * rests.
     */
    private static long key(double distance) {
        return Double.doubleToRawLongBits(distance) >>> NODE_BITS;
    }
}
