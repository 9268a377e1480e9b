package dev.lockstep.bound;

import dev.lockstep.bound.capacity.ResourceModel;
import dev.lockstep.bound.capacity.Traversal;
import dev.lockstep.graph.BreadthFirstSearch;
import dev.lockstep.network.Grid;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A split of the terminals into groups. A switch belongs to one group or to none. */
final class Partition {
    static final int NO_GROUP = -1;

    private static final int MAX_SWITCHES_TRIED = 16;
    private static final int MAX_DEPTH_TRIED = 3;
    private static final int MAX_WIDTHS_TRIED = 16;
    private static final int EFFORT_PER_CHANNEL = 30;

    /** By node. The groups are numbered from 0 in the order of their first terminals. */
    private final int[] groupOf;

    private Partition(int[] groupOf) {
        this.groupOf = groupOf;
    }

    static Partition singleTerminals(Network network) {
        return components(network, channel -> false);
    }

    /**
     * The connected components that remain without the narrower links, without the switches at some distance from the
     * terminals, or without one of the largest switches. Each has several groups, and differs from single terminals.
     */
    static List<Partition> natural(ResourceModel resources, Effort effort) {
        Network network = resources.network();
        int[] depth = depths(network);
        Stream<IntPredicate> removals = Stream.concat(
                IntStream.rangeClosed(1, MAX_DEPTH_TRIED).mapToObj(least -> node -> depth[node] >= least),
                IntStream.range(network.terminals(), network.nodes())
                        .boxed()
                        .sorted(Comparator.comparingInt(node -> -network.outDegree(node)))
                        .limit(MAX_SWITCHES_TRIED)
                        .map(removed -> node -> node == removed));
        Stream<IntPredicate> kept =
                Stream.concat(wideChannels(resources), removals.map(removed -> avoiding(network, removed)));
        Partition single = singleTerminals(network);
        return kept.takeWhile(unused -> !effort.exhausted())
                .map(channels -> {
                    effort.spend((long) EFFORT_PER_CHANNEL * network.channels());
                    return components(network, channels);
                })
                .filter(partition -> partition.groups() > 1 && !partition.equals(single))
                .distinct()
                .toList();
    }

    /** The connected components that remain without some nodes. A terminal among those is a group of its own. */
    static Partition without(Network network, IntPredicate removed) {
        return components(network, avoiding(network, removed));
    }

    /** The connected components on the two sides of a cut. */
    static Partition cutAlong(Network network, BitSet inside) {
        return components(network, channel -> inside.get(network.from(channel)) == inside.get(network.to(channel)));
    }

    /** For each dimension of a grid, the planes across it. */
    static List<Partition> planes(Network network, Grid grid) {
        return IntStream.range(0, grid.dimensions())
                .mapToObj(dimension -> components(
                        network,
                        channel -> grid.coordinate(network.from(channel), dimension)
                                == grid.coordinate(network.to(channel), dimension)))
                .toList();
    }

    private static IntPredicate avoiding(Network network, IntPredicate removed) {
        return channel -> !removed.test(network.from(channel)) && !removed.test(network.to(channel));
    }

    int groupOf(int node) {
        return groupOf[node];
    }

    int groups() {
        return Arrays.stream(groupOf).max().orElseThrow() + 1;
    }

    /** By node, a number that connected switches outside every group share; {@link #NO_GROUP} for the other nodes. */
    int[] fabrics(Network network) {
        return label(
                network,
                IntStream.range(0, groupOf.length).filter(node -> groupOf[node] == NO_GROUP),
                channel -> groupOf[network.from(channel)] == NO_GROUP && groupOf[network.to(channel)] == NO_GROUP);
    }

    BitSet members(int group) {
        BitSet members = new BitSet();
        IntStream.range(0, groupOf.length)
                .filter(node -> groupOf[node] == group)
                .forEach(members::set);
        return members;
    }

    /** For each of several widths but the least, the channels whose lanes together are at least so wide. */
    private static Stream<IntPredicate> wideChannels(ResourceModel resources) {
        Network network = resources.network();
        double[] widths = IntStream.range(0, network.channels())
                .mapToDouble(channel ->
                        resources.channel(channel).rate() * network.lanes(network.from(channel), network.to(channel)))
                .toArray();
        double[] levels = Arrays.stream(widths).distinct().sorted().skip(1).toArray();
        int tried = Math.min(MAX_WIDTHS_TRIED, levels.length);
        return IntStream.range(0, tried).mapToObj(i -> channel -> widths[channel] >= levels[i * levels.length / tried]);
    }

    /** By node, the hops from the nearest terminal. */
    private static int[] depths(Network network) {
        BreadthFirstSearch search = new BreadthFirstSearch(network.nodes());
        search.start(0);
        IntStream.range(0, network.terminals()).forEach(terminal -> search.reach(terminal, BreadthFirstSearch.NONE));
        spread(search, network, channel -> true);
        return IntStream.range(0, network.nodes()).map(search::depth).toArray();
    }

    private static Partition components(Network network, IntPredicate kept) {
        return new Partition(label(network, IntStream.range(0, network.terminals()), kept));
    }

    /** Numbers the connected components of some seeds. */
    private static int[] label(Network network, IntStream seeds, IntPredicate kept) {
        int[] labels = new int[network.nodes()];
        Arrays.fill(labels, NO_GROUP);
        BreadthFirstSearch search = new BreadthFirstSearch(network.nodes());
        int components = 0;
        for (int seed : seeds.toArray()) {
            if (labels[seed] == NO_GROUP) {
                search.start(seed);
                spread(search, network, kept);
                for (int i = 0; i < search.reachedCount(); i++) {
                    labels[search.reached(i)] = components;
                }
                components++;
            }
        }
        return labels;
    }

    /** Runs a search to its end over some channels, in either direction. */
    private static void spread(BreadthFirstSearch search, Network network, IntPredicate kept) {
        while (search.hasNext()) {
            int node = search.next();
            for (Traversal direction : Traversal.values()) {
                direction
                        .channels(network, node)
                        .filter(kept)
                        .forEach(channel -> search.reach(direction.end(network, channel), node));
            }
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Partition that && Arrays.equals(groupOf, that.groupOf);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(groupOf);
    }
}
