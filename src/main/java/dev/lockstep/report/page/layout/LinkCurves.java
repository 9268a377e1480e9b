package dev.lockstep.report.page.layout;

import static dev.lockstep.report.page.layout.Layout.RADIUS;

import java.util.List;
import java.util.stream.IntStream;

/** Finds the line of a link: straight, bowed round other nodes, arched along a row, or out of the grid and back. */
record LinkCurves(List<Point> nodes, boolean grid) {
    private static final int BOW_POINTS = 12;
    private static final List<Double> BOWS = List.of(1.2, -1.2, 2.2, -2.2, 3.4, -3.4);
    private static final double CLEARANCE = 1.45 * RADIUS;
    private static final double STUB = 2.7 * RADIUS;
    private static final int MAX_TO_AVOID = 40;

    /** From one node's centre to another's. The way back is the same line. */
    LinkShape between(Point start, Point end) {
        if (start.x() + 1e-3 * start.y() > end.x() + 1e-3 * end.y()) {
            return between(end, start).reversed();
        }
        List<Point> near = nodes.stream()
                .filter(node -> node.distanceToSegment(start, end) < 5 * RADIUS)
                .filter(node -> !node.equals(start) && !node.equals(end))
                .toList();
        long passed = near.stream()
                .filter(node -> node.distanceToSegment(start, end) < 1e-3)
                .count();
        if (passed == 0) {
            return LinkShape.of(near.size() > MAX_TO_AVOID ? List.of(start, end) : clearest(start, end, near));
        }
        if (grid) {
            Point out = start.towards(end).times(STUB);
            return new LinkShape(List.of(List.of(start, start.minus(out)), List.of(end.plus(out), end)));
        }
        return LinkShape.of(bow(start, end, -RADIUS * (1 + 0.7 * Math.sqrt((double) passed))));
    }

    private static List<Point> clearest(Point start, Point end, List<Point> near) {
        List<Point> best = List.of(start, end);
        double minCrowding = crowding(best, near);
        for (int i = 0; i < BOWS.size() && minCrowding > 0; i++) {
            List<Point> bowed = bow(start, end, BOWS.get(i) * RADIUS);
            double crowding = crowding(bowed, near);
            if (crowding < 0.7 * minCrowding) {
                best = bowed;
                minCrowding = crowding;
            }
        }
        return best;
    }

    private static List<Point> bow(Point start, Point end, double height) {
        Point side = start.towards(end).right().times(height);
        return IntStream.rangeClosed(0, BOW_POINTS)
                .mapToObj(i -> {
                    double t = i / (double) BOW_POINTS;
                    return start.plus(end.minus(start).times(t)).plus(side.times(4 * t * (1 - t)));
                })
                .toList();
    }

    /** How deeply a line cuts into the space round other nodes. */
    private static double crowding(List<Point> line, List<Point> near) {
        double crowding = 0;
        for (Point node : near) {
            double nearest = CLEARANCE;
            for (int i = 1; i < line.size(); i++) {
                nearest = Math.min(nearest, node.distanceToSegment(line.get(i - 1), line.get(i)));
            }
            crowding += CLEARANCE - nearest;
        }
        return crowding;
    }
}
