package dev.lockstep.bound;

import dev.lockstep.network.Network;
import java.util.Arrays;
import java.util.BitSet;

/** Dijkstra's algorithm towards one sink at a time, over the channels that routing allows, without allocating. */
final class ShortestPaths {
    private final Commodities commodities;
    private final Network network;
    private final StepCapacity capacity;
    private final BitSet[] allowed;
    private final double[] distance;
    private final int[] nextChannel;
    private final int[] settled;
    private int settledCount;
    /** A binary heap of nodes by distance, from index 1, and each node's index in it or 0. */
    private final int[] heap;

    private final int[] position;
    private int heapSize;

    ShortestPaths(Commodities commodities, StepCapacity capacity) {
        this.commodities = commodities;
        this.capacity = capacity;
        network = commodities.network();
        allowed = new BitSet[network.terminals()];
        distance = new double[network.nodes()];
        nextChannel = new int[network.nodes()];
        settled = new int[network.nodes()];
        heap = new int[network.nodes() + 1];
        position = new int[network.nodes()];
    }

    /** Finds the tree of shortest paths into a sink under lengths given by resource. */
    void towards(int sink, double[] lengths) {
        BitSet usable = allowedTowards(sink);
        Arrays.fill(distance, Double.POSITIVE_INFINITY);
        distance[sink] = 0;
        nextChannel[sink] = -1;
        settledCount = 0;
        raise(sink);
        while (heapSize > 0) {
            int node = pop();
            settled[settledCount++] = node;
            for (int index = 0; index < network.inDegree(node); index++) {
                int channel = network.inChannel(node, index);
                int from = network.from(channel);
                double through = distance[node] + lengths[capacity.resourceOf(channel)];
                if (through < distance[from] && usable.get(channel)) {
                    distance[from] = through;
                    nextChannel[from] = channel;
                    raise(from);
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

    private void raise(int node) {
        int at = position[node] == 0 ? ++heapSize : position[node];
        while (at > 1 && distance[heap[at / 2]] > distance[node]) {
            place(heap[at / 2], at);
            at /= 2;
        }
        place(node, at);
    }

    private int pop() {
        int top = heap[1];
        int last = heap[heapSize--];
        int at = 1;
        for (int child = 2; child <= heapSize; child = 2 * at) {
            int lesser = child < heapSize && distance[heap[child + 1]] < distance[heap[child]] ? child + 1 : child;
            if (distance[heap[lesser]] >= distance[last]) {
                break;
            }
            place(heap[lesser], at);
            at = lesser;
        }
        place(last, at);
        position[top] = 0;
        return top;
    }

    private void place(int node, int at) {
        heap[at] = node;
        position[node] = at;
    }
}
