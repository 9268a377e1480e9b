package dev.lockstep.network;

import dev.lockstep.graph.BreadthFirstSearch;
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
        BreadthFirstSearch search = new BreadthFirstSearch(nodes);
        for (int sink = 0; sink < nodes; sink++) {
            short[] hops = toSink[sink];
            Arrays.fill(hops, (short) UNREACHABLE);
            for (search.start(sink); search.hasNext(); ) {
                int node = search.next();
                hops[node] = (short) search.depth(node);
                for (int i = 0; i < network.inDegree(node); i++) {
                    search.reach(network.from(network.inChannel(node, i)), node);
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
