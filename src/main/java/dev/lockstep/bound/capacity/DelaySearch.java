package dev.lockstep.bound.capacity;

import dev.lockstep.graph.MinHeap;
import dev.lockstep.input.Limit;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import java.util.Arrays;

/** Dijkstra's algorithm from several sources. It goes only as far as it is asked, and charges an effort for that. */
public final class DelaySearch {
    /** Longer delays are cut to this, which in picoseconds is 19 minutes. So is that of a node out of reach. */
    public static final long MAX_DELAY = 1L << 50;

    private static final int NODE_BITS = Integer.SIZE - Integer.numberOfLeadingZeros(Limit.NODES.max() - 1);
    private static final int EFFORT_PER_NODE = 50;
    private static final int EFFORT_PER_CHANNEL = 6;

    private final Network network;
    private final Traversal direction;
    private final long[] delays;
    private final Effort effort;
    private final long[] least;
    private final MinHeap heap = new MinHeap(NODE_BITS);

    /** The delays are by channel. */
    public DelaySearch(Network network, Traversal direction, long[] delays, Effort effort) {
        this.network = network;
        this.direction = direction;
        this.delays = delays;
        this.effort = effort;
        least = new long[network.nodes()];
        Arrays.fill(least, MAX_DELAY);
        effort.spend(8L * least.length);
    }

    /** Adds a source with a delay of its own. All are added before the first question. */
    public void startAt(int node, long delay) {
        if (delay < least[node]) {
            least[node] = delay;
            heap.push(delay, node);
        }
    }

    /** The least delay between any source and a node. */
    public long to(int node) {
        while (heap.minKey() < least[node]) {
            long delay = heap.minKey();
            int next = heap.pop();
            int degree = delay == least[next] ? direction.degree(network, next) : 0;
            for (int index = 0; index < degree; index++) {
                int channel = direction.channel(network, next, index);
                startAt(direction.end(network, channel), delay + delays[channel]);
            }
            effort.spend(EFFORT_PER_NODE + (long) EFFORT_PER_CHANNEL * degree);
        }
        return least[node];
    }
}
