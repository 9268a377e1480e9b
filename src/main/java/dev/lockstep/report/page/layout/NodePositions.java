package dev.lockstep.report.page.layout;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Where the nodes stand. A link is about 1 long or longer.
 *
 * @param arrivals where a node's incoming channels end: elsewhere only for the terminals of a one-way multistage
 *     network, which are drawn on both sides of the stages
 * @param grid whether each row and column is one dimension, so that a long link along one is a wrap link
 */
record NodePositions(List<Point> nodes, List<Point> arrivals, boolean grid) {
    static NodePositions of(List<Point> nodes) {
        return new NodePositions(nodes, nodes, false);
    }

    /** Evenly round a circle, clockwise from the top, and at least 1 apart. */
    static NodePositions circle(int count) {
        double radius = count == 1 ? 0 : 0.5 / Math.sin(Math.PI / count);
        return of(IntStream.range(0, count)
                .mapToObj(node -> onCircle(radius, node, count))
                .toList());
    }

    static Point onCircle(double radius, double index, int count) {
        return Point.polar(radius, 2 * Math.PI * index / count - Math.PI / 2);
    }
}
