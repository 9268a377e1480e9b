package dev.lockstep.workflow.compare.rival;

import dev.lockstep.workflow.compare.rival.BroadcastTree.TreeEdge;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** A tree for each root among some terminals. Parents come before their children in {@link #spread}. */
@FunctionalInterface
interface TreePattern {
    /** The sends that take a chunk from the root to all others, in rounds from 0. */
    List<Edge> spread(int root);

    /** The sends that bring a sum to the root, in rounds below 0, with the children before their parents. */
    default List<Edge> collect(int root) {
        List<Edge> edges = new ArrayList<>();
        spread(root).forEach(edge -> edges.add(edge.reversed()));
        Collections.reverse(edges);
        return edges;
    }

    /**
     * A textbook tree, moved to each root: by exclusive or where the terminals are a power of two, so that they exchange
     * in pairs, and otherwise round the ranks, as in Bruck's allgather.
     */
    static TreePattern of(BroadcastTree tree, List<Integer> terminals) {
        int count = terminals.size();
        List<TreeEdge> fromZero = IntStream.range(1, count)
                .mapToObj(offset -> tree.into(offset, 0, count))
                .toList();
        IntBinaryOperator move = Integer.bitCount(count) == 1
                ? (rank, offset) -> terminals.get(rank ^ offset)
                : (rank, offset) -> terminals.get((rank + offset) % count);
        return root -> {
            int rank = terminals.indexOf(root);
            return fromZero.stream()
                    .map(edge -> new Edge(
                            edge.round(), move.applyAsInt(rank, edge.parent()), move.applyAsInt(rank, edge.child())))
                    .toList();
        };
    }
}
