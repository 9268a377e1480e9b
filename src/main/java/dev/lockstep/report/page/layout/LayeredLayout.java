package dev.lockstep.report.page.layout;

import dev.lockstep.network.Network;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Draws switches in layers by their distance from the terminals, each layer ordered by where its neighbours below
 * stand. Trees grow upwards, and a broad one is bent into circles with its terminals outermost. One-way stages run from
 * left to right, and the terminals appear again at their far end.
 */
final class LayeredLayout {
    /** In a longer row the names would be too small to read, and a circle has three times the room. */
    private static final int MAX_ROW_LENGTH = 40;

    private LayeredLayout() {}

    /** Empty unless every link joins two layers. */
    static Optional<NodePositions> place(Network network, UndirectedGraph graph) {
        boolean oneWay = IntStream.range(0, network.channels()).allMatch(channel -> network.opposite(channel) < 0);
        int[] layers = oneWay ? stages(network) : graph.hopsFrom(IntStream.range(0, network.terminals()));
        boolean layered = Arrays.stream(layers).allMatch(layer -> layer != UndirectedGraph.UNREACHED)
                && IntStream.range(0, network.channels())
                        .allMatch(channel -> layers[network.from(channel)] != layers[network.to(channel)]);
        if (!layered) {
            return Optional.empty();
        }
        int top = Arrays.stream(layers).max().orElseThrow();
        List<List<Integer>> rows = IntStream.rangeClosed(0, top)
                .<List<Integer>>mapToObj(layer -> new ArrayList<>(graph.nodes()
                        .filter(node -> layers[node] == layer)
                        .boxed()
                        .toList()))
                .toList();
        double breadth = rows.stream().mapToInt(List::size).max().orElseThrow();
        double[] across = spread(rows, graph, layers, breadth, !oneWay);
        if (oneWay) {
            return Optional.of(stagesAcross(layers, across, top, breadth));
        }
        return Optional.of(
                breadth > MAX_ROW_LENGTH ? circles(layers, across, rows, breadth) : tree(layers, across, top, breadth));
    }

    /** The circles are evenly spaced, and the innermost is just large enough for its switches. */
    private static NodePositions circles(int[] layers, double[] across, List<List<Integer>> rows, double breadth) {
        int top = rows.size() - 1;
        int innermost = rows.get(top).size();
        double inner = innermost == 1 ? 0 : 2 * innermost / (2 * Math.PI);
        double gap = Math.max(1.5, (breadth / (2 * Math.PI) - inner) / top);
        return NodePositions.of(IntStream.range(0, layers.length)
                .mapToObj(
                        node -> NodePositions.onCircle(inner + gap * (top - layers[node]), across[node], (int) breadth))
                .toList());
    }

    private static NodePositions tree(int[] layers, double[] across, int top, double breadth) {
        double rise = Math.max(1.5, 0.5 * breadth / top);
        return NodePositions.of(IntStream.range(0, layers.length)
                .mapToObj(node -> new Point(across[node], -rise * layers[node]))
                .toList());
    }

    private static NodePositions stagesAcross(int[] layers, double[] across, int top, double breadth) {
        double stride = Math.max(1.5, 1.4 * breadth / (top + 1));
        List<Point> nodes = IntStream.range(0, layers.length)
                .mapToObj(node -> new Point(stride * layers[node], across[node]))
                .toList();
        List<Point> arrivals = IntStream.range(0, layers.length)
                .mapToObj(node -> layers[node] == 0 ? new Point(stride * (top + 1), across[node]) : nodes.get(node))
                .toList();
        return new NodePositions(nodes, arrivals, false);
    }

    private static int[] stages(Network network) {
        return IntStream.range(0, network.nodes())
                .map(node -> IntStream.range(0, network.terminals())
                        .filter(terminal -> network.distances().reaches(terminal, node))
                        .map(terminal -> network.distances().between(terminal, node))
                        .min()
                        .orElse(UndirectedGraph.UNREACHED))
                .toArray();
    }

    /** Spaces each row evenly. In a tree, the terminals of one switch are first brought together. */
    private static double[] spread(
            List<List<Integer>> rows, UndirectedGraph graph, int[] layers, double breadth, boolean tree) {
        double[] across = new double[layers.length];
        for (int layer = 0; layer < rows.size(); layer++) {
            List<Integer> row = rows.get(layer);
            if (layer > 0 && tree) {
                row.sort(Comparator.comparingDouble(node -> graph.neighbours(node)
                        .filter(next -> layers[next] < layers[node])
                        .mapToDouble(next -> across[next])
                        .average()
                        .orElse(0)));
            } else if (tree) {
                row.sort(Comparator.comparingInt(
                        node -> graph.neighbours(node).min().orElse(0)));
            }
            for (int i = 0; i < row.size(); i++) {
                across[row.get(i)] = (i + 0.5) * breadth / row.size();
            }
        }
        return across;
    }
}
