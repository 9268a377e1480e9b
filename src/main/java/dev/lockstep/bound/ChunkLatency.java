package dev.lockstep.bound;

import dev.lockstep.graph.MinHeap;
import dev.lockstep.network.Distances;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;
import java.util.Arrays;

/**
 * The steps that a chunk needs on an empty network: none beyond its one transfer under wormhole switching, one for
 * each terminal that it enters under store-and-forward, and one for each hop and the ejection under TDM.
 */
final class ChunkLatency {
    private final Network network;
    private final Switching switching;
    /** By start, the fewest terminals entered on the way to each node. A row is filled on first use. */
    private final short[][] transfersBetween;

    ChunkLatency(Problem problem) {
        network = problem.network();
        switching = problem.model().switching();
        transfersBetween = new short[network.nodes()][];
    }

    boolean dependsOnDistance() {
        return switching != Switching.WORMHOLE;
    }

    /** What a step is called. */
    String unit() {
        return switching == Switching.TDM ? "slot" : "step";
    }

    /** The steps that pass before data from a terminal can leave a node. */
    int before(int origin, int node) {
        return switch (switching) {
            case WORMHOLE -> 0;
            case STORE_AND_FORWARD -> transfersBetween(origin, node);
            case TDM -> network.distances().between(origin, node);
        };
    }

    /** The steps that follow the one in which data enters a node, until a terminal holds it. */
    int after(int node, int target) {
        return switch (switching) {
            case WORMHOLE -> 0;
            case STORE_AND_FORWARD -> transfersBetween(node, target) - (network.isTerminal(node) ? 0 : 1);
            case TDM -> network.distances().between(node, target) + 1;
        };
    }

    /** The steps that follow the one in which data leaves a terminal, until another holds it. */
    int afterFirstHop(int origin, int target) {
        return switching == Switching.WORMHOLE ? 0 : after(origin, target) - 1;
    }

    /** The steps that pass before data from a terminal can enter another. */
    int beforeLastHop(int origin, int target) {
        return switching == Switching.WORMHOLE ? 0 : before(origin, target) - 1;
    }

    /** The store-and-forward transfers that take a chunk from a node to a terminal. */
    int transfersBetween(int start, int end) {
        if (network.terminals() == network.nodes()) {
            return network.distances().between(start, end);
        }
        if (transfersBetween[start] == null) {
            transfersBetween[start] = transfersFrom(start);
        }
        return transfersBetween[start][end];
    }

    /** The fewest hops from any other terminal to this one. */
    int hopsFromNearest(int terminal) {
        int min = Distances.UNREACHABLE;
        for (int other = 0; other < network.terminals() && min > 1; other++) {
            if (other != terminal) {
                min = Math.min(min, network.distances().between(other, terminal));
            }
        }
        return min;
    }

    /** Dijkstra's algorithm. All channels into a node cost the same, so the first path that reaches it is the best. */
    private short[] transfersFrom(int start) {
        short[] min = new short[network.nodes()];
        Arrays.fill(min, (short) Distances.UNREACHABLE);
        min[start] = 0;
        MinHeap heap = new MinHeap(Short.SIZE);
        heap.push(0, start);
        while (!heap.isEmpty()) {
            int node = heap.pop();
            for (int channel = network.firstOut(node); channel < network.firstOut(node + 1); channel++) {
                int next = network.to(channel);
                if (min[next] == Distances.UNREACHABLE) {
                    min[next] = (short) (min[node] + (network.isTerminal(next) ? 1 : 0));
                    heap.push(min[next], next);
                }
            }
        }
        return min;
    }
}
