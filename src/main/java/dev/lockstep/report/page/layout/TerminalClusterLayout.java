package dev.lockstep.report.page.layout;

import java.util.List;

/**
 * Places routers with the terminals that are attached to them.
 *
 * @param clusters for each router, its terminals; router i is node {@code terminals + i}
 */
record TerminalClusterLayout(int terminals, List<int[]> clusters) {
    private static final int QUADRANTS = 4;

    /** The routers in a circle, and their terminals in a wider one. */
    NodePositions inCircles() {
        int positions = maxClusterSize() * clusters.size();
        double inner = Math.max(1.2 * clusters.size() / Math.PI, positions / (2 * Math.PI) - 1.5);
        double outer = inner + Math.max(1.5, 0.2 * inner);
        Point[] at = new Point[terminals + clusters.size()];
        for (int router = 0; router < clusters.size(); router++) {
            at[terminals + router] = NodePositions.onCircle(inner, router, clusters.size());
            int[] cluster = clusters.get(router);
            for (int i = 0; i < cluster.length; i++) {
                at[cluster[i]] = NodePositions.onCircle(
                        outer, router * maxClusterSize() + i - (cluster.length - 1) / 2.0, positions);
            }
        }
        return NodePositions.of(List.of(at));
    }

    /** Each router's terminals in the four quadrants between the rows and columns of a grid. */
    NodePositions around(NodePositions routers) {
        int perQuadrant = (maxClusterSize() + QUADRANTS - 1) / QUADRANTS;
        double reach = 0.6 * (perQuadrant + 1);
        Point[] at = new Point[terminals + clusters.size()];
        for (int router = 0; router < clusters.size(); router++) {
            Point centre = routers.nodes().get(router).times(2.6 * reach);
            at[terminals + router] = centre;
            int[] cluster = clusters.get(router);
            for (int i = 0; i < cluster.length; i++) {
                int quadrant = i / perQuadrant;
                double turns = quadrant + (i % perQuadrant + 1.0) / (perQuadrant + 1);
                at[cluster[i]] = centre.plus(Point.polar(reach, Math.PI * (1 + turns / 2)));
            }
        }
        return new NodePositions(List.of(at), List.of(at), routers.grid());
    }

    private int maxClusterSize() {
        return clusters.stream().mapToInt(cluster -> cluster.length).max().orElseThrow();
    }
}
