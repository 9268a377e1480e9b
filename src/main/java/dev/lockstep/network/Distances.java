package dev.lockstep.network;

import java.util.Arrays;

/** Hop counts between all nodes, from one breadth-first search a node: O(nodes * channels). */
public final class Distances {
    /** The distance to a node that cannot be reached. It exceeds every real one. */
    public static final int UNREACHABLE = Short.MAX_VALUE;

    /** Indexed by sink first, because routing looks at many nodes on the way to one sink. */
    private final short[][] toSink;

    Distances(Network network) {
        int nodes = network.nodes();
        toSink = new short[nodes][nodes];
        int[] queue = new int[nodes];
        for (int sink = 0; sink < nodes; sink++) {
            short[] hops = toSink[sink];
            Arrays.fill(hops, (short) UNREACHABLE);
            hops[sink] = 0;
            queue[0] = sink;
            int tail = 1;
            for (int head = 0; head < tail; head++) {
                int node = queue[head];
                for (int i = 0; i < network.inDegree(node); i++) {
                    int before = network.from(network.inChannel(node, i));
                    if (hops[before] == UNREACHABLE) {
                        hops[before] = (short) (hops[node] + 1);
                        queue[tail++] = before;
                    }
                }
            }
        }
    }

    public int between(int source, int sink) {
        return toSink[sink][source];
    }

    public boolean reaches(int source, int sink) {
        return toSink[sink][source] != UNREACHABLE;
    }
}
