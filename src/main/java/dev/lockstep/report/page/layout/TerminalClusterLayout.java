package dev.lockstep.report.page.layout;

import java.util.List;

/**
 * Places routers with the terminals that hang on them.
 *
 * @param fans for each router, its terminals; router i is node {@code terminals + i}
 */
record TerminalClusterLayout(int terminals, List<int[]> fans) {
    private static final int QUADRANTS = 4;

    /** The routers in a circle, and their terminals in a wider one. */
    NodePositions inCircles() {
        int seats = widest() * fans.size();
        double inner = Math.max(1.2 * fans.size() / Math.PI, seats / (2 * Math.PI) - 1.5);
        double outer = inner + Math.max(1.5, 0.2 * inner);
        Point[] at = new Point[terminals + fans.size()];
        for (int router = 0; router < fans.size(); router++) {
            at[terminals + router] = NodePositions.onCircle(inner, router, fans.size());
            int[] fan = fans.get(router);
            for (int i = 0; i < fan.length; i++) {
                at[fan[i]] = NodePositions.onCircle(outer, router * widest() + i - (fan.length - 1) / 2.0, seats);
            }
        }
        return NodePositions.of(List.of(at));
    }

    /** Each router's terminals in the four quadrants between the rows and columns of a grid. */
    NodePositions around(NodePositions routers) {
        int perQuadrant = (widest() + QUADRANTS - 1) / QUADRANTS;
        double reach = 0.6 * (perQuadrant + 1);
        Point[] at = new Point[terminals + fans.size()];
        for (int router = 0; router < fans.size(); router++) {
            Point centre = routers.nodes().get(router).times(2.6 * reach);
            at[terminals + router] = centre;
            int[] fan = fans.get(router);
            for (int i = 0; i < fan.length; i++) {
                int quadrant = i / perQuadrant;
                double turns = quadrant + (i % perQuadrant + 1.0) / (perQuadrant + 1);
                at[fan[i]] = centre.plus(Point.polar(reach, Math.PI * (1 + turns / 2)));
            }
        }
        return new NodePositions(List.of(at), List.of(at), routers.lattice());
    }

    private int widest() {
        return fans.stream().mapToInt(fan -> fan.length).max().orElseThrow();
    }
}
