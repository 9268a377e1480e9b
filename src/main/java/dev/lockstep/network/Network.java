package dev.lockstep.network;

import dev.lockstep.input.Names;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Nodes joined by directed channels.
 *
 * <p>The terminals are nodes 0 to {@code terminals() - 1}, in rank order, and the switches follow. Channels are sorted
 * by their two ends, so those that leave a node are consecutive, and so are the lanes of a parallel connection.
 */
public final class Network {
    private final String label;
    private final boolean fromSpec;
    private final @Nullable Grid grid;
    private final List<String> names;
    private final Map<String, Integer> ids = new HashMap<>();
    private final int terminals;
    private final int[] from;
    private final int[] to;
    private final int[] firstOut;
    private final int[] firstIn;
    private final int[] incoming;

    /** By channel; empty if the network states none. */
    private final List<ChannelFigures> figures;

    private volatile @Nullable Distances distances;
    private volatile @Nullable Network merged;

    /** Each of {@code ends} is {@code from * nodes + to}. There are figures for each of them, or for none. */
    Network(
            String label,
            boolean fromSpec,
            @Nullable Grid grid,
            List<String> names,
            int terminals,
            int[] ends,
            List<ChannelFigures> figures) {
        this.label = label;
        this.fromSpec = fromSpec;
        this.grid = grid;
        this.names = List.copyOf(names);
        this.terminals = terminals;
        int nodes = names.size();
        int[] sorted = ends.clone();
        Arrays.sort(sorted);
        this.figures = figures.stream().allMatch(ChannelFigures.NONE::equals)
                ? List.of()
                : IntStream.range(0, ends.length)
                        .boxed()
                        .sorted(Comparator.comparingInt(c -> ends[c]))
                        .map(figures::get)
                        .toList();
        from = new int[sorted.length];
        to = new int[sorted.length];
        firstOut = new int[nodes + 1];
        firstIn = new int[nodes + 1];
        for (int c = 0; c < sorted.length; c++) {
            from[c] = sorted[c] / nodes;
            to[c] = sorted[c] % nodes;
            firstOut[from[c] + 1]++;
            firstIn[to[c] + 1]++;
        }
        for (int v = 0; v < nodes; v++) {
            ids.put(names.get(v), v);
            firstOut[v + 1] += firstOut[v];
            firstIn[v + 1] += firstIn[v];
        }
        incoming = new int[sorted.length];
        int[] next = firstIn.clone();
        for (int c = 0; c < sorted.length; c++) {
            incoming[next[to[c]]++] = c;
        }
    }

    /** What messages call this network: its spec or its file. */
    public String label() {
        return label;
    }

    /** The spec that rebuilds exactly this network, if there is one. */
    public Optional<String> spec() {
        return fromSpec ? Optional.of(label) : Optional.empty();
    }

    /** The coordinates, if this is an undamaged mesh, torus, ring or hypercube from a spec. Its links may be parallel. */
    public Optional<Grid> grid() {
        return Optional.ofNullable(grid);
    }

    public int nodes() {
        return names.size();
    }

    public int terminals() {
        return terminals;
    }

    public boolean isTerminal(int node) {
        return node < terminals;
    }

    public List<String> names() {
        return names;
    }

    public String name(int node) {
        return names.get(node);
    }

    /** The node of that name, or -1. */
    public int find(String name) {
        return ids.getOrDefault(name, -1);
    }

    /** The node of that name; an unknown name is refused. */
    public int node(String name) {
        int node = find(name);
        if (node < 0) {
            throw Names.unknown("node", name, names);
        }
        return node;
    }

    public int channels() {
        return from.length;
    }

    public int from(int channel) {
        return from[channel];
    }

    public int to(int channel) {
        return to[channel];
    }

    /** The channels that leave a node run from {@code firstOut(node)} up to {@code firstOut(node + 1)}. */
    public int firstOut(int node) {
        return firstOut[node];
    }

    public int outDegree(int node) {
        return firstOut[node + 1] - firstOut[node];
    }

    public int inDegree(int node) {
        return firstIn[node + 1] - firstIn[node];
    }

    /** One of the channels that enter a node, for an index below its in-degree. */
    public int inChannel(int node, int index) {
        return incoming[firstIn[node] + index];
    }

    /** Lane 0 from one node to another, or -1. Lane k is that channel plus k. */
    public int channel(int source, int sink) {
        int first = firstAtLeast(source, sink);
        return first < firstOut[source + 1] && to[first] == sink ? first : -1;
    }

    /** How many parallel channels run from one node to another. */
    public int lanes(int source, int sink) {
        return firstAtLeast(source, sink + 1) - firstAtLeast(source, sink);
    }

    /** Which of its parallel channels this one is. */
    public int lane(int channel) {
        return channel - firstAtLeast(from[channel], to[channel]);
    }

    /** The same lane in the other direction, or -1 for a one-way channel. */
    public int opposite(int channel) {
        int lane = lane(channel);
        return lane < lanes(to[channel], from[channel]) ? channel(to[channel], from[channel]) + lane : -1;
    }

    /** The lower of a channel and its opposite: the one capacity that both use under half duplex. */
    public int link(int channel) {
        int opposite = opposite(channel);
        return opposite < 0 ? channel : Math.min(channel, opposite);
    }

    /** A channel in words, such as {@code 3->4} or {@code cpu->hub lane 1}. */
    public String describe(int channel) {
        String ends = name(from[channel]) + "->" + name(to[channel]);
        return lanes(from[channel], to[channel]) > 1 ? ends + " lane " + lane(channel) : ends;
    }

    /** The hop counts between all nodes, computed on first use. */
    public Distances distances() {
        Distances known = distances;
        if (known == null) {
            known = new Distances(this);
            distances = known;
        }
        return known;
    }

    /** The same nodes with every channel turned round, and the grid's dimension order with them. */
    public Network reversed() {
        int[] ends = new int[channels()];
        Arrays.setAll(ends, c -> to[c] * nodes() + from[c]);
        return new Network(label, false, grid == null ? null : grid.reversed(), names, terminals, ends, figures);
    }

    public ChannelFigures figures(int channel) {
        return figures.isEmpty() ? ChannelFigures.NONE : figures.get(channel);
    }

    /** Whether any channel has a figure. */
    public boolean hasFigures() {
        return !figures.isEmpty();
    }

    /** The same nodes and channels with other figures. A spec then no longer rebuilds it. */
    public Network withFigures(IntFunction<ChannelFigures> ofChannel) {
        List<ChannelFigures> changed =
                IntStream.range(0, channels()).mapToObj(ofChannel).toList();
        int[] ends = new int[channels()];
        Arrays.setAll(ends, c -> from[c] * nodes() + to[c]);
        Network result = new Network(label, false, grid, names, terminals, ends, changed);
        return result.equals(this) ? this : result;
    }

    /** The same nodes with each set of parallel channels as one channel, as schedules in bytes see them. */
    public Network merged() {
        Network known = merged;
        if (known == null) {
            int[] firsts =
                    IntStream.range(0, channels()).filter(c -> lane(c) == 0).toArray();
            int[] ends =
                    Arrays.stream(firsts).map(c -> from[c] * nodes() + to[c]).toArray();
            List<ChannelFigures> summed = Arrays.stream(firsts)
                    .mapToObj(c -> IntStream.range(c, c + lanes(from[c], to[c]))
                            .mapToObj(this::figures)
                            .reduce(ChannelFigures::beside)
                            .orElseThrow())
                    .toList();
            known = firsts.length == channels()
                    ? this
                    : new Network(label, false, grid, names, terminals, ends, summed);
            merged = known;
        }
        return known;
    }

    /** A binary search without branches, which the processor could not predict. */
    private int firstAtLeast(int source, int sink) {
        int low = firstOut[source];
        for (int count = firstOut[source + 1] - low; count > 0; count >>>= 1) {
            low += (count + 1) >>> 1 & (to[low + (count >>> 1)] - sink) >> 31;
        }
        return low;
    }

    /** Networks are equal when they have the same terminals, switches, channels and figures, whatever their labels. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Network that
                && terminals == that.terminals
                && names.equals(that.names)
                && Arrays.equals(from, that.from)
                && Arrays.equals(to, that.to)
                && figures.equals(that.figures);
    }

    @Override
    public int hashCode() {
        return 31 * names.hashCode() + Arrays.hashCode(to);
    }

    @Override
    public String toString() {
        return label;
    }
}
