package dev.lockstep.network;

import dev.lockstep.graph.BreadthFirstSearch;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The channels that lead up and those that lead down, for up/down routing. Neither kind forms a cycle, so paths that
 * climb and then descend cannot wait for each other in one. On one-way networks a channel may do both, or neither.
 *
 * <p>A path's <em>phase</em> starts at 0 and never falls. It climbs in even phases and descends in odd ones, and each
 * pair of phases needs a virtual channel.
 */
public record UpDownOrientation(BitSet up, BitSet down) {
    /** Every channel leads up, so every path is allowed. */
    public static UpDownOrientation flat(Network network) {
        return new UpDownOrientation(channels(network, channel -> true), new BitSet());
    }

    /** Up is towards the most central node, and down is away from it. */
    public static UpDownOrientation fromCentre(Network network) {
        Distances distances = network.distances();
        long[] remoteness = IntStream.range(0, network.nodes())
                .mapToLong(node -> IntStream.range(0, network.terminals())
                        .mapToLong(other -> distances.between(node, other) + distances.between(other, node))
                        .sum())
                .toArray();
        int root = IntStream.range(0, network.nodes())
                .boxed()
                .min(Comparator.comparingLong(node -> remoteness[node]))
                .orElseThrow();
        return ofDepths(network, node -> distances.between(node, root), node -> distances.between(root, node));
    }

    /** Up is away from the terminals, so that every top switch of a fat tree is a root. */
    public static UpDownOrientation fromTerminals(Network network) {
        Distances distances = network.distances();
        int[] depths = IntStream.range(0, network.nodes())
                .map(node -> -IntStream.range(0, network.terminals())
                        .map(terminal -> distances.between(terminal, node))
                        .min()
                        .orElseThrow())
                .toArray();
        return ofDepths(network, node -> depths[node]);
    }

    /** Where the switches form no cycle, as in an Omega network, a path leads up until it enters a terminal. */
    public static Optional<UpDownOrientation> throughStages(Network network) {
        BitSet left = new BitSet();
        left.set(network.terminals(), network.nodes());
        for (int before = -1; before != left.cardinality(); ) {
            before = left.cardinality();
            for (int node = network.nodes() - 1; node >= network.terminals(); node--) {
                if (IntStream.range(network.firstOut(node), network.firstOut(node + 1))
                        .noneMatch(channel -> left.get(network.to(channel)))) {
                    left.clear(node);
                }
            }
        }
        IntPredicate toTerminal = channel -> network.isTerminal(network.to(channel));
        IntPredicate fromSwitch = channel -> !network.isTerminal(network.from(channel));
        return left.isEmpty()
                ? Optional.of(new UpDownOrientation(
                        channels(network, toTerminal.negate()), channels(network, toTerminal.and(fromSwitch))))
                : Optional.empty();
    }

    /** Up is towards the lesser depth, so each channel leads either up or down. */
    public static UpDownOrientation ofDepths(Network network, IntUnaryOperator depth) {
        return ofDepths(network, depth, depth);
    }

    public boolean leads(int channel, int phase) {
        return (phase % 2 == 0 ? up : down).get(channel);
    }

    /** The earliest phase, from this one on, in which a path can take a channel that leads up or down. */
    public int phaseAfter(int phase, int channel) {
        return leads(channel, phase) ? phase : phase + 1;
    }

    /**
     * By {@code node * phases + phase}: the fewest hops to a sink within {@code phases} phases, or
     * {@link Distances#UNREACHABLE}. It takes O(channels * phases^2).
     */
    public short[] hopsTo(Network network, int sink, int phases) {
        short[] hops = new short[network.nodes() * phases];
        Arrays.fill(hops, (short) Distances.UNREACHABLE);
        BreadthFirstSearch search = new BreadthFirstSearch(hops.length);
        search.start(sink * phases);
        for (int phase = 1; phase < phases; phase++) {
            search.reach(sink * phases + phase, BreadthFirstSearch.NONE);
        }
        while (search.hasNext()) {
            int state = search.next();
            hops[state] = (short) search.depth(state);
            for (int i = 0; i < network.inDegree(state / phases); i++) {
                int channel = network.inChannel(state / phases, i);
                for (int before = 0; before <= state % phases && leads(channel, state % phases); before++) {
                    search.reach(network.from(channel) * phases + before, state);
                }
            }
        }
        return hops;
    }

    /** Among nodes of one depth the lower id lies higher, so neither direction has a cycle. */
    private static UpDownOrientation ofDepths(Network network, IntUnaryOperator goingUp, IntUnaryOperator goingDown) {
        return new UpDownOrientation(
                channels(network, channel -> isAbove(network.to(channel), network.from(channel), goingUp)),
                channels(network, channel -> isAbove(network.from(channel), network.to(channel), goingDown)));
    }

    private static boolean isAbove(int node, int other, IntUnaryOperator depth) {
        int lead = depth.applyAsInt(other) - depth.applyAsInt(node);
        return lead > 0 || (lead == 0 && node < other);
    }

    private static BitSet channels(Network network, IntPredicate chosen) {
        return IntStream.range(0, network.channels()).filter(chosen).collect(BitSet::new, BitSet::set, BitSet::or);
    }
}
