package dev.lockstep.bound;

import dev.lockstep.bound.capacity.ResourceModel;
import dev.lockstep.bound.capacity.Traversal;
import dev.lockstep.graph.BreadthFirstSearch;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds the set with the least capacity leaving it for each source inside, among those that leave out a sink. That is
 * the worst cut for shared chunks and, against the channels, for sums.
 *
 * <p>It is Dinkelbach's method over maximum flows. If each source supplies x, a sink gets it all unless some cut has less
 * than x for each source inside, and that cut gives the next x. A sink that gets it all lies inside every worse cut, so
 * it becomes a source without limit and the flow is kept, as in Hao and Orlin's algorithm. Most sinks then need only a
 * few short paths. The caller evaluates the cut again, so rounding here cannot raise a bound.
 */
final class WorstCut {
    private static final double TOLERANCE = 1e-9;
    private static final int EFFORT_PER_CHANNEL = 8;

    private final Network network;
    private final Traversal direction;
    private final List<Integer> sources;
    private final Effort effort;
    private final double[] capacity;
    private final double[] flow;
    private final double[] supply;
    private final BreadthFirstSearch search;
    /** By node, the channel by which the search reached it. */
    private final int[] via;

    private double share;

    WorstCut(ResourceModel resources, Traversal direction, List<Integer> sources, Effort effort) {
        this.direction = direction;
        this.sources = sources;
        this.effort = effort;
        network = resources.network();
        capacity = IntStream.range(0, network.channels())
                .mapToDouble(channel -> resources.channel(channel).rate())
                .toArray();
        flow = new double[capacity.length];
        supply = new double[network.nodes()];
        search = new BreadthFirstSearch(network.nodes());
        via = new int[network.nodes()];
    }

    /** The side of the sources in the worst cut that the effort allows it to find. */
    Optional<BitSet> separating(List<Integer> sinks) {
        BitSet worst = null;
        restart(2 * Arrays.stream(capacity).sum());
        for (int sink : sinks) {
            while (!fill(sink)) {
                BitSet inside = new BitSet();
                IntStream.range(0, network.nodes())
                        .filter(node -> !search.isReached(node))
                        .forEach(inside::set);
                double next = widthForEachSource(inside);
                if (effort.exhausted() || !(next < share)) {
                    return Optional.ofNullable(worst);
                }
                worst = inside;
                restart(next);
            }
            supply[sink] = Double.POSITIVE_INFINITY;
        }
        return Optional.ofNullable(worst);
    }

    private double widthForEachSource(BitSet inside) {
        return IntStream.range(0, capacity.length)
                        .filter(channel -> inside.get(direction.start(network, channel))
                                && !inside.get(direction.end(network, channel)))
                        .mapToDouble(channel -> capacity[channel])
                        .sum()
                / sources.stream().filter(inside::get).count();
    }

    private void restart(double nextShare) {
        share = nextShare;
        Arrays.fill(flow, 0);
        sources.stream().filter(source -> Double.isFinite(supply[source])).forEach(source -> supply[source] = share);
        effort.spend((long) EFFORT_PER_CHANNEL * flow.length);
    }

    /** Whether a sink gets all that the sources supply. If not, the search has reached the nodes on its side. */
    private boolean fill(int sink) {
        double wanted = share * sources.size();
        double missing = wanted;
        while (missing > TOLERANCE * wanted) {
            double found = effort.exhausted() ? 0 : augment(sink, missing);
            if (found == 0) {
                return false;
            }
            missing -= found;
        }
        return true;
    }

    /** Searches back from the sink, and draws on each supply that it meets until a path is full. */
    private double augment(int sink, double missing) {
        double negligible = TOLERANCE * share / network.channels();
        double found = 0;
        for (search.start(sink); search.hasNext() && found < missing; ) {
            int node = search.next();
            if (supply[node] > negligible) {
                found += push(node, sink, missing - found);
                if (supply[node] > negligible) {
                    break;
                }
            }
            for (Traversal way : Traversal.values()) {
                int degree = way.degree(network, node);
                for (int index = 0; index < degree; index++) {
                    int channel = way.channel(network, node, index);
                    int neighbour = way.end(network, channel);
                    if (residual(channel, neighbour) > negligible && search.reach(neighbour, node)) {
                        via[neighbour] = channel;
                    }
                }
                effort.spend((long) EFFORT_PER_CHANNEL * degree);
            }
        }
        return found;
    }

    private double push(int source, int sink, double max) {
        double amount = Math.min(max, supply[source]);
        for (int node = source; node != sink; node = search.predecessor(node)) {
            amount = Math.min(amount, residual(via[node], node));
        }
        for (int node = source; node != sink; node = search.predecessor(node)) {
            flow[via[node]] += direction.start(network, via[node]) == node ? amount : -amount;
        }
        supply[source] -= amount;
        effort.spend((long) EFFORT_PER_CHANNEL * search.depth(source));
        return amount;
    }

    /** What more can go from one end of a channel to the other. */
    private double residual(int channel, int from) {
        return direction.start(network, channel) == from ? capacity[channel] - flow[channel] : flow[channel];
    }
}
