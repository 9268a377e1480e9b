package dev.lockstep.bound;

import dev.lockstep.network.Network;
import java.util.Arrays;

/**
 * Approximates the maximum concurrent flow: it routes the private chunks fractionally so as to minimise the highest
 * load of a resource (see {@link StepCapacity}), by the exponential method of multipliers. A resource's length is
 * multiplied by exp(steepness) for each chunk that it gains. Flow moves from a longer subpath to the shortest one
 * between the same nodes until both are equally long, which has a closed form. Between rounds, {@link #updateLengths}
 * lengthens the busiest resources further. The loads tend to the optimum of the linear program and the lengths to its
 * dual. Flows are kept by sink and channel, so no path is stored.
 */
final class ConcurrentFlowSolver {
    private static final double NEGLIGIBLE_FLOW = 1e-9;
    /** A floor on a length relative to the longest, so that multiplying can still make it large again. */
    private static final double MIN_RELATIVE_LENGTH = 1e-6;

    private final Commodities commodities;
    private final Network network;
    private final StepCapacity capacity;
    private final ShortestPaths paths;
    private final double[][] flows;
    private final double[] loads;
    private final double[] lengths;
    private double steepness;

    /** The two subpaths between which a move shifts flow, as channels. */
    private final int[] longer;

    private final int[] shorter;
    /** By node, the number of the last move whose shortest path, or whose longer subpath, passed it. */
    private final long[] onShortest;

    private final long[] onLonger;
    private long move;
    private long work;

    ConcurrentFlowSolver(Commodities commodities, StepCapacity capacity, ShortestPaths paths) {
        this.commodities = commodities;
        this.capacity = capacity;
        this.paths = paths;
        network = commodities.network();
        flows = new double[network.terminals()][];
        loads = new double[capacity.resources()];
        lengths = new double[capacity.resources()];
        Arrays.fill(lengths, 1);
        longer = new int[network.nodes()];
        shorter = new int[network.nodes()];
        onShortest = new long[network.nodes()];
        onLonger = new long[network.nodes()];
    }

    /** The lengths by resource. They change with every move. */
    double[] lengths() {
        return lengths;
    }

    /** The highest load. By duality, no lengths prove a higher bound. */
    double congestion() {
        return Arrays.stream(loads).max().orElseThrow();
    }

    /** Sends all chunks for a sink along shortest paths, and lengthens those a little so that the next sink differs. */
    void route(int sink, double gain) {
        paths.towards(sink, lengths);
        flows[sink] = new double[network.channels()];
        double[] passing = new double[network.nodes()];
        for (int rank = paths.reachedCount() - 1; rank > 0; rank--) {
            int node = paths.nodeByDistance(rank);
            int channel = paths.nextChannel(node);
            double amount = passing[node] + commodities.supply(node, sink);
            flows[sink][channel] = amount;
            passing[network.to(channel)] += amount;
            loads[capacity.resourceOf(channel)] += amount;
            lengths[capacity.resourceOf(channel)] += gain * amount;
        }
    }

    /** Shortens each resource by how far it is from the busiest, at a steepness relative to the congestion. */
    void updateLengths(double relativeSteepness) {
        double congestion = congestion();
        steepness = relativeSteepness / congestion;
        Arrays.setAll(lengths, resource -> lengths[resource] * Math.exp(steepness * (loads[resource] - congestion)));
        double maxLength = Arrays.stream(lengths).max().orElseThrow();
        Arrays.setAll(lengths, resource -> Math.max(MIN_RELATIVE_LENGTH, lengths[resource] / maxLength));
    }

    /** Moves a sink's flow towards its shortest paths, and returns how many channels that visited. */
    long rebalance(int sink) {
        work = 0;
        paths.towards(sink, lengths);
        double[] flow = flows[sink];
        for (int rank = paths.reachedCount() - 1; rank > 0; rank--) {
            int node = paths.nodeByDistance(rank);
            for (int channel = network.firstOut(node); channel < network.firstOut(node + 1); channel++) {
                if (flow[channel] > NEGLIGIBLE_FLOW && channel != paths.nextChannel(node)) {
                    reroute(flow, channel);
                }
            }
        }
        return work;
    }

    /** Follows the flow on a channel until it meets the shortest path from the channel's start, or itself. */
    private void reroute(double[] flow, int first) {
        int start = network.from(first);
        markShortestPath(start);
        int count = 0;
        int node = start;
        for (int channel = first; channel >= 0; channel = channelWithMaxFlow(flow, node)) {
            longer[count++] = channel;
            node = network.to(channel);
            if (onShortest[node] == move) {
                shiftFlow(flow, 0, count, shortestSubpath(start, node));
                return;
            }
            if (onLonger[node] == move) {
                shiftFlow(flow, indexLeaving(node), count, 0);
                return;
            }
            onLonger[node] = move;
        }
    }

    private void markShortestPath(int start) {
        onShortest[start] = ++move;
        for (int channel = paths.nextChannel(start); channel >= 0; channel = paths.nextChannel(network.to(channel))) {
            onShortest[network.to(channel)] = move;
            work++;
        }
    }

    private int shortestSubpath(int start, int end) {
        int count = 0;
        for (int node = start; node != end; node = network.to(paths.nextChannel(node))) {
            shorter[count++] = paths.nextChannel(node);
        }
        return count;
    }

    private int indexLeaving(int node) {
        int index = 0;
        while (network.from(longer[index]) != node) {
            index++;
        }
        return index;
    }

    /** The channel from a node with the most flow, or -1 if rounding has left none. */
    private int channelWithMaxFlow(double[] flow, int node) {
        int best = -1;
        double maxFlow = 0;
        for (int channel = network.firstOut(node); channel < network.firstOut(node + 1); channel++) {
            if (flow[channel] > maxFlow) {
                maxFlow = flow[channel];
                best = channel;
            }
        }
        return best;
    }

    /**
     * Shifts flow until two subpaths are equally long. With no shorter one, the longer is a cycle and loses all the
     * flow that goes round.
     */
    private void shiftFlow(double[] flow, int from, int to, int shorterCount) {
        double available = Double.POSITIVE_INFINITY;
        double longLength = 0;
        double shortLength = 0;
        for (int i = from; i < to; i++) {
            available = Math.min(available, flow[longer[i]]);
            longLength += lengths[capacity.resourceOf(longer[i])];
        }
        for (int i = 0; i < shorterCount; i++) {
            shortLength += lengths[capacity.resourceOf(shorter[i])];
        }
        work += 2L * (to - from + shorterCount);
        if (longLength <= shortLength) {
            return;
        }
        double amount = Math.min(available, Math.log(longLength / shortLength) / (2 * steepness));
        double factor = Math.exp(steepness * amount);
        for (int i = from; i < to; i++) {
            add(flow, longer[i], -amount, 1 / factor);
        }
        for (int i = 0; i < shorterCount; i++) {
            add(flow, shorter[i], amount, factor);
        }
    }

    private void add(double[] flow, int channel, double amount, double factor) {
        flow[channel] += amount;
        loads[capacity.resourceOf(channel)] += amount;
        lengths[capacity.resourceOf(channel)] *= factor;
    }
}
