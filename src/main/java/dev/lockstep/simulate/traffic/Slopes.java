package dev.lockstep.simulate.traffic;

import dev.lockstep.network.Distances;
import dev.lockstep.network.Network;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The channels that lead up and those that lead down. On one-way networks a channel may do both, or neither. */
record Slopes(BitSet up, BitSet down) {
    /** Every channel leads up, so every path is allowed. */
    static Slopes flat(Network network) {
        return new Slopes(channels(network, channel -> true), new BitSet());
    }

    /** Up is towards the most central node, and down is away from it. */
    static Slopes fromCentre(Network network) {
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
    static Slopes fromTerminals(Network network) {
        Distances distances = network.distances();
        int[] depths = IntStream.range(0, network.nodes())
                .map(node -> -IntStream.range(0, network.terminals())
                        .map(terminal -> distances.between(terminal, node))
                        .min()
                        .orElseThrow())
                .toArray();
        return ofDepths(network, node -> depths[node], node -> depths[node]);
    }

    /** Where the switches form no cycle, as in an Omega network, a path leads up until it enters a terminal. */
    static Optional<Slopes> throughStages(Network network) {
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
                ? Optional.of(new Slopes(
                        channels(network, toTerminal.negate()), channels(network, toTerminal.and(fromSwitch))))
                : Optional.empty();
    }

    /** Among nodes of one depth the lower id lies higher, so neither direction has a cycle. */
    private static Slopes ofDepths(Network network, IntUnaryOperator goingUp, IntUnaryOperator goingDown) {
        return new Slopes(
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
