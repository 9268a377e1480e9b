package dev.lockstep.workflow.compare.rival;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * NCCL's trees for an allreduce ({@code src/graph/trees.cc} and {@code connect.cc}). The terminals of a machine form a
 * chain, and the heads of the chains form two binary trees, in which each machine is a leaf at least once. Each tree
 * sums half of the data towards its root, and sends the result back down.
 */
final class DoubleBinaryTree {
    private DoubleBinaryTree() {}

    /**
     * Both trees, or the one chain of a single machine. Each has one root, whatever root is asked for.
     *
     * @param chains by machine, from its head
     */
    static List<TreePattern> over(List<List<Edge>> chains, List<Integer> heads) {
        int count = heads.size();
        TreePattern first = tree(chains, heads, place -> place);
        IntUnaryOperator mirroredOrShifted = place -> count % 2 == 0 ? count - 1 - place : (place + 1) % count;
        return count == 1 ? List.of(first) : List.of(first, tree(chains, heads, mirroredOrShifted));
    }

    /** The odd places are leaves, and a place with k trailing zero bits is k levels above them. Place 0 is the root. */
    static int parent(int place, int count) {
        int bit = Integer.lowestOneBit(place);
        int above = (place - bit) | 2 * bit;
        return above < count ? above : place - bit;
    }

    private static TreePattern tree(List<List<Edge>> chains, List<Integer> heads, IntUnaryOperator machineAt) {
        int count = heads.size();
        List<Edge> edges = new ArrayList<>();
        for (int place = 1; place < count; place++) {
            edges.add(new Edge(
                    Integer.SIZE - Integer.numberOfTrailingZeros(place),
                    heads.get(machineAt.applyAsInt(parent(place, count))),
                    heads.get(machineAt.applyAsInt(place))));
        }
        edges.sort(Comparator.comparingInt(Edge::round));
        chains.forEach(chain -> chain.forEach(edge -> edges.add(edge.delayed(Integer.SIZE + 1))));
        return unused -> edges;
    }
}
