package dev.lockstep.symmetry;

import dev.lockstep.network.Grid;
import dev.lockstep.network.Network;
import dev.lockstep.network.NetworkBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * A network as a Cartesian product: each node is a tuple of the factors' nodes, and a channel changes one coordinate
 * along a channel of that factor.
 *
 * <p>A grid's factors are its dimensions, in order. Elsewhere two links that meet and belong to different factors span
 * exactly one square, whose opposite sides belong together. That sorts the links into classes, in O(nodes * degree^3),
 * and the product that the classes suggest is then checked channel by channel.
 */
public final class Factors {
    private static final int MAX_DEGREE = 64;

    private final Network network;
    private final List<Network> factors = new ArrayList<>();
    private final List<int[]> coordinates = new ArrayList<>();
    private final int[] nodeAt;

    private Factors(Network network) {
        this.network = network;
        nodeAt = new int[network.nodes()];
    }

    /** The factors of a network of terminals, if it has two or more. */
    public static Optional<Factors> of(Network network) {
        if (network.terminals() < network.nodes()) {
            return Optional.empty();
        }
        int[] classes = network.grid().map(grid -> dimensions(network, grid)).orElseGet(() -> squareClasses(network));
        int[] distinct = Arrays.stream(classes).distinct().sorted().toArray();
        Factors product = new Factors(network);
        boolean sound = distinct.length > 1
                && Arrays.stream(distinct).allMatch(one -> product.addFactor(classes, one))
                && product.isProduct();
        return sound ? Optional.of(product) : Optional.empty();
    }

    public List<Network> factors() {
        return List.copyOf(factors);
    }

    /** The node whose coordinates are the digits of a mixed-radix number, the first factor's lowest. */
    public int node(int number) {
        return nodeAt[number];
    }

    private static int[] dimensions(Network network, Grid grid) {
        return perChannel(network, channel -> grid.nextDimension(network.from(channel), network.to(channel)));
    }

    private static int[] squareClasses(Network network) {
        boolean plain = IntStream.range(0, network.channels())
                .allMatch(c -> network.opposite(c) >= 0 && network.outDegree(network.from(c)) <= MAX_DEGREE);
        if (!plain) {
            return new int[network.channels()];
        }
        DisjointSets classes = new DisjointSets(network.channels());
        for (int one = 0; one < network.channels(); one++) {
            classes.union(one, network.opposite(one));
            for (int other = network.firstOut(network.from(one)); other < one; other++) {
                relate(network, one, other, classes);
            }
        }
        return perChannel(network, classes::find);
    }

    /** Relates two channels that leave one node, or the opposite sides of the one square that they span. */
    private static void relate(Network network, int one, int other, DisjointSets classes) {
        int left = network.to(one);
        int right = network.to(other);
        int corner = -1;
        int corners = 0;
        for (int side = network.firstOut(left); side < network.firstOut(left + 1); side++) {
            int far = network.to(side);
            if (far != network.from(one) && far != corner && network.channel(right, far) >= 0) {
                corner = far;
                corners++;
            }
        }
        if (corners != 1
                || left == right
                || network.channel(left, right) >= 0
                || network.channel(network.from(one), corner) >= 0) {
            classes.union(one, other);
        } else {
            classes.union(one, network.channel(right, corner));
            classes.union(other, network.channel(left, corner));
        }
    }

    private static int[] perChannel(Network network, IntUnaryOperator value) {
        return IntStream.range(0, network.channels()).map(value).toArray();
    }

    /** A factor's nodes are the pieces into which the network falls without that factor's channels. */
    private boolean addFactor(int[] classes, int chosen) {
        DisjointSets pieces = new DisjointSets(network.nodes());
        DisjointSets layers = new DisjointSets(network.nodes());
        for (int channel = 0; channel < classes.length; channel++) {
            (classes[channel] == chosen ? layers : pieces).union(network.from(channel), network.to(channel));
        }
        int[] coordinate = new int[network.nodes()];
        int size = 0;
        for (int node = 0; node < coordinate.length; node++) {
            coordinate[node] = pieces.find(node) == node ? size++ : coordinate[pieces.find(node)];
        }
        NetworkBuilder factor = NetworkBuilder.numbered("factor", size);
        for (int channel = 0; channel < classes.length; channel++) {
            int from = network.from(channel);
            if (classes[channel] == chosen && layers.find(from) == 0) {
                if (coordinate[from] == coordinate[network.to(channel)]) {
                    return false;
                }
                factor.addChannel(coordinate[from], coordinate[network.to(channel)]);
            }
        }
        if (size < 2) {
            return false;
        }
        factors.add(factor.build());
        coordinates.add(coordinate);
        return true;
    }

    private boolean isProduct() {
        if (factors.stream().mapToDouble(Network::nodes).reduce(1, (a, b) -> a * b) != network.nodes()) {
            return false;
        }
        Arrays.fill(nodeAt, -1);
        for (int node = 0; node < nodeAt.length; node++) {
            int number = 0;
            for (int f = factors.size() - 1; f >= 0; f--) {
                number = number * factors.get(f).nodes() + coordinates.get(f)[node];
            }
            nodeAt[number] = node;
        }
        return Arrays.stream(nodeAt).allMatch(node -> node >= 0) && hasExactlyTheFactorsChannels();
    }

    private boolean hasExactlyTheFactorsChannels() {
        int stride = 1;
        int channels = 0;
        for (Network factor : factors) {
            for (int number = 0; number < nodeAt.length; number++) {
                int here = number / stride % factor.nodes();
                for (int channel = factor.firstOut(here); channel < factor.firstOut(here + 1); channel++) {
                    int there = factor.to(channel);
                    channels++;
                    if (network.lanes(nodeAt[number], nodeAt[number + (there - here) * stride])
                            != factor.lanes(here, there)) {
                        return false;
                    }
                }
            }
            stride *= factor.nodes();
        }
        return channels == network.channels();
    }
}
