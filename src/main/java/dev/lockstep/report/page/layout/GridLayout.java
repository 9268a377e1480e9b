package dev.lockstep.report.page.layout;

import dev.lockstep.network.Grid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Draws meshes, tori and cubes. Two dimensions make rows and columns, and a third recedes within each cell. The
 * 4-cube is projected with its axes evenly fanned. Past that, the lower dimensions nest across and the higher ones down.
 */
final class GridLayout {
    private static final Point DEPTH = new Point(0.85, -0.62);
    private static final double BLOCK_GAP = 0.15;

    /** A network with a smaller share of a mesh's links is not taken for a damaged one. */
    private static final double MIN_LINK_SHARE = 0.7;

    private final List<Integer> sizes;

    private GridLayout(List<Integer> sizes) {
        this.sizes = sizes;
    }

    static NodePositions place(Grid grid, int nodes) {
        GridLayout layout = new GridLayout(
                IntStream.range(0, grid.dimensions()).mapToObj(grid::size).toList());
        return grid.dimensions() == 1 && grid.wraps(0)
                ? NodePositions.circle(nodes)
                : layout.place(IntStream.range(0, nodes).toArray());
    }

    /** Recognises a grid of two or three dimensions or a cube, damaged or not, whose nodes have kept their ids. */
    static Optional<NodePositions> recognise(UndirectedGraph graph, int[] ids) {
        int cells = Arrays.stream(ids).max().orElseThrow() + 1;
        if (cells > 2 * ids.length) {
            return Optional.empty();
        }
        List<GridLayout> candidates = new ArrayList<>();
        for (int width = 2; width < cells; width++) {
            candidates.add(new GridLayout(List.of(width, (cells + width - 1) / width)));
        }
        for (int width = 2; width < cells; width++) {
            for (int height = 2; width * height < cells; height++) {
                candidates.add(new GridLayout(List.of(width, height, (cells - 1) / (width * height) + 1)));
            }
        }
        GridLayout cube =
                new GridLayout(Collections.nCopies(Integer.SIZE - Integer.numberOfLeadingZeros(cells - 1), 2));
        candidates.add(0, cube);
        return candidates.stream()
                .filter(layout -> layout.fits(graph, ids))
                .findFirst()
                .map(layout -> layout.place(ids));
    }

    private boolean fits(UndirectedGraph graph, int[] ids) {
        double cells = sizes.stream().reduce(1, (a, b) -> a * b);
        double links = sizes.stream().mapToDouble(size -> cells - cells / size).sum();
        return graph.links() >= MIN_LINK_SHARE * links
                && graph.nodes()
                        .allMatch(node -> graph.neighbours(node).allMatch(next -> adjacent(ids[node], ids[next])));
    }

    private boolean adjacent(int one, int other) {
        int hops = 0;
        for (int dimension = 0; dimension < sizes.size(); dimension++) {
            int apart = Math.abs(coordinate(one, dimension) - coordinate(other, dimension));
            hops += Math.min(apart, sizes.get(dimension) - apart);
        }
        return hops == 1;
    }

    private int coordinate(int id, int dimension) {
        int rest = id;
        for (int lower = 0; lower < dimension; lower++) {
            rest /= sizes.get(lower);
        }
        return rest % sizes.get(dimension);
    }

    private NodePositions place(int[] ids) {
        List<Point> axes = axes();
        List<Point> nodes = Arrays.stream(ids)
                .mapToObj(id -> IntStream.range(0, sizes.size())
                        .mapToObj(dimension -> axes.get(dimension).times(coordinate(id, dimension)))
                        .reduce(Point.ORIGIN, Point::plus))
                .toList();
        return new NodePositions(nodes, nodes, sizes.size() <= 3);
    }

    private List<Point> axes() {
        int dimensions = sizes.size();
        if (dimensions <= 2) {
            return List.of(new Point(1, 0), new Point(0, 1));
        }
        if (dimensions == 3) {
            Point cell = DEPTH.times(sizes.get(2) - 1);
            return List.of(new Point(cell.x() + 1.3, 0), new Point(0, 1.3 - cell.y()), DEPTH);
        }
        if (sizes.equals(List.of(2, 2, 2, 2))) {
            return IntStream.range(0, dimensions)
                    .mapToObj(dimension -> Point.polar(1, Math.PI * dimension / dimensions))
                    .toList();
        }
        List<Point> axes = new ArrayList<>();
        Point axis = new Point(1, 0);
        for (int dimension = 0; dimension < dimensions; dimension++) {
            axis = dimension == (dimensions + 1) / 2 ? new Point(0, 1) : axis;
            axes.add(axis);
            axis = axis.times(sizes.get(dimension) + BLOCK_GAP);
        }
        return axes;
    }
}
