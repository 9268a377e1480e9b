package dev.lockstep.workflow.compare.rival;

import dev.lockstep.graph.MinHeap;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.Grid;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The cheapest paths that a problem's routing allows, under a cost for each channel of the merged network. On a grid they
 * are in dimension order. The costs to a sink take one run of Dijkstra's algorithm, on first use.
 */
final class CheapestPaths {
    /** The cost of a channel is from 1 to this. */
    static final long MAX_COST = 1L << 38;

    /** Above the cost of every path, and so small that one for each node adds up without overflow. */
    static final long UNREACHABLE = 1L << 50;

    private static final int NODE_BITS = 12;
    private static final long CHANNEL_WORK = 15;

    private final Network network;
    private final boolean minimal;
    private final @Nullable Grid grid;
    private final long[] costs;
    private final Map<Integer, long[]> toSink = new HashMap<>();

    CheapestPaths(Problem problem, IntToDoubleFunction cost) {
        network = problem.network().merged();
        grid = network.grid().orElse(null);
        minimal = grid != null || problem.model().routing() != Routing.ANY;
        costs = new long[network.channels()];
        Arrays.setAll(costs, channel -> Math.max(1, Math.min(MAX_COST, (long) cost.applyAsDouble(channel))));
    }

    /** The cost of a channel is the time for which it delays a lone message of so many bytes. */
    static CheapestPaths byTime(Problem problem, double bytes) {
        Network network = problem.network().merged();
        long relay = problem.model().switching() == Switching.STORE_AND_FORWARD
                ? problem.model().byteCosts().startup()
                : 0;
        return new CheapestPaths(
                problem,
                channel -> network.figures(channel).latency()
                        + bytes
                                * Quantities.PICOSECONDS_PER_SECOND
                                / network.figures(channel).bandwidth()
                        + (network.isTerminal(network.to(channel)) ? relay : 0));
    }

    /** The work of finding the costs to one sink. */
    static long work(Network network) {
        return 4 * CHANNEL_WORK * network.merged().channels();
    }

    long cost(int source, int sink, Effort effort) {
        return costsTo(sink, effort)[source];
    }

    /**
     * Of the cheapest paths, the one whose channels the fewest others have taken; empty if there is none.
     *
     * @param uses by channel, to which this path is added
     */
    List<Integer> path(int source, int sink, int[] uses, Effort effort) {
        long[] remaining = costsTo(sink, effort);
        if (remaining[source] == UNREACHABLE) {
            return List.of();
        }
        Map<Integer, Integer> reachedBy = new HashMap<>();
        Map<Integer, Long> crowding = new HashMap<>(Map.of(source, 0L));
        MinHeap furthestFirst = new MinHeap(NODE_BITS);
        furthestFirst.push(0, source);
        while (!furthestFirst.isEmpty()) {
            int node = furthestFirst.pop();
            effort.spend(CHANNEL_WORK * (10 + network.outDegree(node)));
            for (int channel = network.firstOut(node); channel < network.firstOut(node + 1); channel++) {
                int next = network.to(channel);
                if (remaining[next] + costs[channel] != remaining[node] || !isAllowed(channel, sink)) {
                    continue;
                }
                long total = crowding.getOrDefault(node, 0L) + (long) uses[channel] * uses[channel];
                if (!crowding.containsKey(next)) {
                    furthestFirst.push(remaining[source] - remaining[next], next);
                }
                if (total < crowding.getOrDefault(next, Long.MAX_VALUE)) {
                    crowding.put(next, total);
                    reachedBy.put(next, channel);
                }
            }
        }
        Deque<Integer> path = new ArrayDeque<>(List.of(sink));
        for (Integer channel = reachedBy.get(sink); channel != null; channel = reachedBy.get(path.element())) {
            uses[channel]++;
            path.addFirst(network.from(channel));
        }
        return List.copyOf(path);
    }

    private long[] costsTo(int sink, Effort effort) {
        return toSink.computeIfAbsent(sink, unused -> {
            effort.spend(work(network));
            return search(sink);
        });
    }

    private long[] search(int sink) {
        long[] remaining = new long[network.nodes()];
        Arrays.fill(remaining, UNREACHABLE);
        remaining[sink] = 0;
        MinHeap heap = new MinHeap(NODE_BITS);
        for (heap.push(0, sink); !heap.isEmpty(); ) {
            long cost = heap.minKey();
            int node = heap.pop();
            for (int i = 0; cost == remaining[node] && i < network.inDegree(node); i++) {
                int channel = network.inChannel(node, i);
                if (cost + costs[channel] < remaining[network.from(channel)] && isAllowed(channel, sink)) {
                    remaining[network.from(channel)] = cost + costs[channel];
                    heap.push(cost + costs[channel], network.from(channel));
                }
            }
        }
        return remaining;
    }

    private boolean isAllowed(int channel, int sink) {
        int from = network.from(channel);
        int to = network.to(channel);
        return !minimal
                || (network.distances().between(to, sink) < network.distances().between(from, sink)
                        && (grid == null || grid.nextDimension(from, to) == grid.nextDimension(from, sink)));
    }
}
