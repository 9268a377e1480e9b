package dev.lockstep.bound;

import dev.lockstep.network.Network;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Approximates the maximum concurrent flow: it routes the private chunks fractionally so as to minimise the highest
 * load of a resource for its width (see {@link FlowResources}), by the exponential method of multipliers. A resource's length is
 * multiplied by exp(steepness) for each unit of load that it gains. Flow moves from a longer subpath to the shortest one
 * between the same nodes until both are equally long, by one step of Newton's method. Between rounds, {@link #updateLengths}
 * lengthens the busiest resources further. The loads tend to the optimum of the linear program and the lengths to its
 * dual. Flows are kept by sink and channel, so no path is stored.
 */
final class ConcurrentFlowSolver {
    private static final double NEGLIGIBLE_FLOW = 1e-9;
    /** A floor on a length times its width, relative to the largest, so that multiplying can still make it large again. */
    private static final double MIN_RELATIVE_LENGTH = 1e-6;

    private final Commodities commodities;
    private final Network network;
    private final FlowResources resources;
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
    /** The resources of both subpaths, and by resource the chunks that it gains for each one shifted. */
    private final int[] changed;

    private final int[] change;
    private int changedCount;

    private long move;
    private long work;

    ConcurrentFlowSolver(Commodities commodities, FlowResources resources, ShortestPaths paths) {
        this.commodities = commodities;
        this.resources = resources;
        this.paths = paths;
        network = commodities.network();
        flows = new double[network.terminals()][];
        loads = new double[resources.size()];
        lengths = new double[resources.size()];
        Arrays.setAll(lengths, resource -> 1 / resources.width(resource));
        change = new int[resources.size()];
        changed = new int[6 * network.nodes()];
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
            for (int resource : paths.takenBy(channel)) {
                double width = resources.width(resource);
                loads[resource] += amount / width;
                lengths[resource] += gain * amount / (width * width);
            }
        }
    }

    /** Shortens each resource by how far it is from the busiest, at a steepness relative to the congestion. */
    void updateLengths(double relativeSteepness) {
        double congestion = congestion();
        steepness = relativeSteepness / congestion;
        Arrays.setAll(lengths, resource -> lengths[resource] * Math.exp(steepness * (loads[resource] - congestion)));
        double maxOffer = IntStream.range(0, lengths.length)
                .mapToDouble(resource -> lengths[resource] * resources.width(resource))
                .max()
                .orElseThrow();
        Arrays.setAll(
                lengths,
                resource -> Math.max(MIN_RELATIVE_LENGTH / resources.width(resource), lengths[resource] / maxOffer));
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
        changedCount = 0;
        for (int i = from; i < to; i++) {
            available = Math.min(available, flow[longer[i]]);
            countChange(longer[i], -1);
        }
        for (int i = 0; i < shorterCount; i++) {
            countChange(shorter[i], 1);
        }
        work += 3L * changedCount;
        double amount = balancingAmount(available);
        for (int i = from; i < to; i++) {
            flow[longer[i]] -= amount;
        }
        for (int i = 0; i < shorterCount; i++) {
            flow[shorter[i]] += amount;
        }
        double lastLoad = 0;
        double factor = 1;
        for (int i = 0; i < changedCount; i++) {
            int resource = changed[i];
            double load = change[resource] * amount / resources.width(resource);
            factor = load == lastLoad ? factor : Math.exp(steepness * load);
            lastLoad = load;
            loads[resource] += load;
            lengths[resource] *= factor;
            change[resource] = 0;
        }
    }

    private void countChange(int channel, int sign) {
        for (int resource : paths.takenBy(channel)) {
            if (change[resource] == 0) {
                changed[changedCount++] = resource;
            }
            change[resource] += sign;
        }
    }

    /**
     * Newton's step on the logarithm of the ratio of the two lengths, which is exact if all widths are equal. Otherwise
     * it could overshoot, so no resource may become longer than the whole longer subpath.
     */
    private double balancingAmount(double available) {
        double longLength = 0;
        double longSlope = 0;
        double shortLength = 0;
        double shortSlope = 0;
        for (int i = 0; i < changedCount; i++) {
            int resource = changed[i];
            double length = Math.abs(change[resource]) * lengths[resource];
            if (change[resource] < 0) {
                longLength += length;
                longSlope += length / resources.width(resource);
            } else {
                shortLength += length;
                shortSlope += length / resources.width(resource);
            }
        }
        if (longLength <= shortLength || shortLength == 0) {
            return longLength > shortLength ? available : 0;
        }
        double amount = Math.min(
                available,
                Math.log(longLength / shortLength) / (steepness * (longSlope / longLength + shortSlope / shortLength)));
        for (int i = 0; i < changedCount; i++) {
            int resource = changed[i];
            if (change[resource] > 0 && steepness * amount > resources.width(resource)) {
                amount = Math.min(
                        amount, resources.width(resource) * Math.log(longLength / lengths[resource]) / steepness);
            }
        }
        return amount;
    }
}
