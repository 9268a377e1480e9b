package dev.lockstep.report.page.layout;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Stress minimisation by stochastic gradient descent: places any graph so that distances on the page follow hop counts.
 * Pair by pair, in random order, two nodes move towards their ideal distance by a share that shrinks from round to
 * round; the large early moves undo folds. Small graphs get several starts, and the one with the lowest stress is kept.
 * O(rounds * nodes^2), and the same on every run.
 */
final class StressLayout {
    private static final int ROUNDS = 40;
    private static final double LAST_RATE = 0.05;
    private static final double MIN_DISTANCE = 0.7;
    private static final int PAIRS_FOR_RESTARTS = 20_000;
    private static final int MAX_STARTS = 12;

    private final UndirectedGraph graph;
    private final int[][] hops;
    private final int diameter;

    /** Each is {@code one * nodes + other}. */
    private final int[] pairs;

    private final SplittableRandom random = new SplittableRandom(1);

    private StressLayout(UndirectedGraph graph) {
        this.graph = graph;
        hops = graph.nodes()
                .mapToObj(node -> graph.hopsFrom(IntStream.of(node)))
                .toArray(int[][]::new);
        diameter = Arrays.stream(hops).flatMapToInt(Arrays::stream).max().orElse(0);
        int nodes = graph.size();
        pairs = IntStream.range(0, nodes * nodes)
                .filter(pair -> pair / nodes < pair % nodes)
                .toArray();
    }

    static NodePositions place(UndirectedGraph graph) {
        StressLayout layout = new StressLayout(graph);
        Point[] best = layout.descend();
        for (int start = 1; start < Math.min(MAX_STARTS, PAIRS_FOR_RESTARTS / (layout.pairs.length + 1)); start++) {
            Point[] other = layout.descend();
            best = layout.stress(other) < layout.stress(best) ? other : best;
        }
        layout.separate(best);
        return NodePositions.of(layout.upright(best));
    }

    private Point[] descend() {
        Point[] at = new Point[graph.size()];
        Arrays.setAll(at, node -> new Point(random.nextDouble(), random.nextDouble()));
        double firstRate = Math.pow(diameter + 1, 2);
        for (int round = 0; round < ROUNDS; round++) {
            double rate = firstRate * Math.pow(LAST_RATE / firstRate, round / (ROUNDS - 1.0));
            for (int i = 0; i < pairs.length; i++) {
                int drawn = random.nextInt(i, pairs.length);
                int pair = pairs[drawn];
                pairs[drawn] = pairs[i];
                pairs[i] = pair;
                double ideal = ideal(pair);
                move(at, pair, ideal, Math.min(1, rate / (ideal * ideal)));
            }
        }
        return at;
    }

    /** Parts that nothing joins stand a little further apart than any that are joined. */
    private double ideal(int pair) {
        int apart = hops[pair / hops.length][pair % hops.length];
        return apart == UndirectedGraph.UNREACHED ? diameter + 1 : apart;
    }

    private static void move(Point[] at, int pair, double ideal, double share) {
        int one = pair / at.length;
        int other = pair % at.length;
        Point shift = at[one].towards(at[other]).times(share * (at[one].distance(at[other]) - ideal) / 2);
        at[one] = at[one].plus(shift);
        at[other] = at[other].minus(shift);
    }

    private static double distance(Point[] at, int pair) {
        return at[pair / at.length].distance(at[pair % at.length]);
    }

    private double stress(Point[] at) {
        return Arrays.stream(pairs)
                .mapToDouble(pair -> Math.pow(distance(at, pair) / ideal(pair) - 1, 2))
                .sum();
    }

    /** Pushes apart the nodes that would hide one another. */
    private void separate(Point[] at) {
        for (int round = 0; round < 3 * ROUNDS; round++) {
            for (int pair : pairs) {
                if (distance(at, pair) < MIN_DISTANCE) {
                    move(at, pair, MIN_DISTANCE, 1);
                }
            }
        }
    }

    /** Turns the picture so that links run level or upright as far as they can, and so that it is wider than tall. */
    private List<Point> upright(Point[] at) {
        Point lean = Point.ORIGIN;
        for (int node = 0; node < at.length; node++) {
            for (int next : graph.neighbours(node).toArray()) {
                lean = lean.plus(Point.polar(1, 4 * at[next].minus(at[node]).angle()));
            }
        }
        double turn = -lean.angle() / 4;
        List<Point> turned = Arrays.stream(at).map(point -> point.rotated(turn)).toList();
        Point extent = BoundingBox.around(turned).size();
        return extent.x() >= extent.y()
                ? turned
                : turned.stream().map(Point::right).toList();
    }
}
