package dev.lockstep.bound;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The least cost of a tree of arcs from a root to all leaves, for several roots at once, by dual ascent. A set of
 * vertices with a leaf and without the root must be entered, so the cost of its cheapest entering arc counts and comes
 * off all of them. The smallest set that reaches a leaf over free arcs goes first. If every vertex is a leaf, this is
 * Edmonds' algorithm and exact, in O(vertices^3); otherwise it is a lower bound. Sets are bit masks.
 */
final class Arborescences {
    static final int MAX_VERTICES = Long.SIZE;
    static final int NO_PARENT = -1;

    private record Arc(int from, int to) {}

    private final double[][] reduced;
    private final long leaves;
    private final double[] byRoot;

    /** By vertex, those that reach it over free arcs, itself included. */
    private final long[] ancestors;

    /** In the order in which they became free. */
    private final List<Arc> free = new ArrayList<>();

    /** The costs are by the two ends of an arc, and become this object's own. */
    Arborescences(double[][] costs, long roots, long leaves) {
        this.leaves = leaves;
        reduced = costs;
        byRoot = new double[costs.length];
        ancestors = new long[costs.length];
        Arrays.setAll(ancestors, vertex -> 1L << vertex);
        for (long open = leaves; open != 0; ) {
            int leaf = withFewestAncestors(open);
            if ((roots & ~ancestors[leaf]) == 0 || !enter(ancestors[leaf])) {
                open &= ~(1L << leaf);
            }
        }
    }

    /** Infinite if the root does not reach every leaf. */
    double cost(int root) {
        return byRoot[root];
    }

    /** By vertex, its parent in a tree of free arcs. The earliest arcs make the tree a cheapest one if the cost is exact. */
    int[] parents(int root) {
        int[] grown = new int[reduced.length];
        long reached = 1L << root;
        for (int i = 0; i < free.size(); i++) {
            Arc arc = free.get(i);
            if (has(reached, arc.from()) && !has(reached, arc.to())) {
                grown[arc.to()] = arc.from();
                reached |= 1L << arc.to();
                i = -1;
            }
        }
        int[] parents = new int[grown.length];
        Arrays.fill(parents, NO_PARENT);
        for (int leaf = 0; leaf < parents.length; leaf++) {
            for (int vertex = leaf;
                    has(leaves, leaf) && vertex != root && parents[vertex] == NO_PARENT;
                    vertex = grown[vertex]) {
                parents[vertex] = grown[vertex];
            }
        }
        return parents;
    }

    static boolean has(long set, int vertex) {
        return (set >>> vertex & 1) != 0;
    }

    private int withFewestAncestors(long among) {
        int best = Long.numberOfTrailingZeros(among);
        for (int vertex = best + 1; vertex < ancestors.length; vertex++) {
            if (has(among, vertex) && Long.bitCount(ancestors[vertex]) < Long.bitCount(ancestors[best])) {
                best = vertex;
            }
        }
        return best;
    }

    /** Charges the roots outside a set for its cheapest entering arc, and tells whether there is one. */
    private boolean enter(long set) {
        double least = Double.POSITIVE_INFINITY;
        Arc cheapest = null;
        for (int from = 0; from < reduced.length; from++) {
            for (long rest = has(set, from) ? 0 : set; rest != 0; rest &= rest - 1) {
                int to = Long.numberOfTrailingZeros(rest);
                if (reduced[from][to] < least) {
                    least = reduced[from][to];
                    cheapest = new Arc(from, to);
                }
            }
        }
        for (int from = 0; from < reduced.length; from++) {
            byRoot[from] += has(set, from) ? 0 : least;
            for (long rest = has(set, from) || cheapest == null ? 0 : set; rest != 0; rest &= rest - 1) {
                reduced[from][Long.numberOfTrailingZeros(rest)] -= least;
            }
        }
        if (cheapest == null) {
            return false;
        }
        free.add(cheapest);
        for (int vertex = 0; vertex < ancestors.length; vertex++) {
            ancestors[vertex] |= has(ancestors[vertex], cheapest.to()) ? ancestors[cheapest.from()] : 0;
        }
        return true;
    }
}
