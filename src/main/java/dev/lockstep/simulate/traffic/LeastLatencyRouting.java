package dev.lockstep.simulate.traffic;

import dev.lockstep.graph.MinHeap;
import dev.lockstep.network.Network;
import dev.lockstep.simulate.engine.LinkLatencies;
import dev.lockstep.simulate.engine.VcRequest;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/**
 * One fixed path between two terminals, as in BookSim's anynet. Each router runs Dijkstra's algorithm from itself,
 * settles the lowest id first among equals, keeps the first predecessor that it finds, and stores the first hop. Any
 * virtual channel may be taken, so nothing prevents a deadlock. The table costs O(nodes * channels * log channels).
 */
final class LeastLatencyRouting implements RoutingFunction {
    private static final int NODE_BITS = 24;

    private final Network network;
    private final FastestLanes lanes;
    private final int vcs;

    /** By node and sink: lane 0 of the next hop. */
    private final int[][] next;

    private final int maxHops;

    LeastLatencyRouting(Network network, LinkLatencies links, int vcs) {
        UpDownRouting.requireConnected(network);
        this.network = network;
        this.vcs = vcs;
        lanes = new FastestLanes(network, links);
        next = new int[network.nodes()][];
        Arrays.setAll(next, node -> firstHops(node, links));
        maxHops = IntStream.range(0, network.terminals())
                .flatMap(sink -> Arrays.stream(hopsTo(sink)))
                .max()
                .orElseThrow();
    }

    @Override
    public int maxHops() {
        return maxHops;
    }

    @Override
    public int path(int source, int sink, SplittableRandom random, int[] requests) {
        int hops = 0;
        for (int node = source; node != sink; node = network.to(next[node][sink])) {
            requests[hops++] = VcRequest.of(lanes.draw(next[node][sink], random), 0, vcs - 1);
        }
        return hops;
    }

    /** Whether the channel dependency graph of all paths has no cycle. */
    boolean isDeadlockFree() {
        Graph<Integer, DefaultEdge> dependencies = new DefaultDirectedGraph<>(DefaultEdge.class);
        for (int sink = 0; sink < network.terminals(); sink++) {
            int[] hops = hopsTo(sink);
            for (int node = 0; node < hops.length; node++) {
                if (hops[node] >= 2) {
                    int held = next[node][sink];
                    Graphs.addEdgeWithVertices(dependencies, held, next[network.to(held)][sink]);
                }
            }
        }
        return new KosarajuStrongConnectivityInspector<>(dependencies)
                        .stronglyConnectedSets()
                        .size()
                == dependencies.vertexSet().size();
    }

    private int[] firstHops(int source, LinkLatencies links) {
        int[] first = new int[network.nodes()];
        int[] latency = new int[network.nodes()];
        Arrays.fill(latency, Integer.MAX_VALUE);
        latency[source] = 0;
        MinHeap heap = new MinHeap(NODE_BITS);
        heap.push(0, source);
        while (!heap.isEmpty()) {
            long reached = heap.minKey();
            int node = heap.pop();
            for (int channel = network.firstOut(node);
                    reached == latency[node] && channel < network.firstOut(node + 1);
                    channel++) {
                int to = network.to(channel);
                if (latency[node] + links.of(channel) < latency[to]) {
                    latency[to] = latency[node] + links.of(channel);
                    first[to] = node == source ? network.channel(source, to) : first[node];
                    heap.push(latency[to], to);
                }
            }
        }
        return first;
    }

    /** By node: the hops to a sink, or 0 if no terminal's path to it passes there. O(nodes). */
    private int[] hopsTo(int sink) {
        int[] hops = new int[network.nodes()];
        int[] walk = new int[network.nodes()];
        for (int source = 0; source < network.terminals(); source++) {
            int length = 0;
            int node = source;
            for (; node != sink && hops[node] == 0; node = network.to(next[node][sink])) {
                walk[length++] = node;
            }
            for (int i = 0; i < length; i++) {
                hops[walk[i]] = hops[node] + length - i;
            }
        }
        return hops;
    }
}
