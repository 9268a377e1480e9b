package dev.lockstep.workflow.compare.rival;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** The textbook ways to spread one chunk from a root to n ranks. Run backwards, they collect a sum. */
public enum BroadcastTree {
    /** The holders double in each round, the farthest first. */
    BINOMIAL {
        @Override
        TreeEdge into(int offset, int root, int ranks) {
            int parent = offset & (offset - 1);
            int round = rounds(ranks) - 1 - Integer.numberOfTrailingZeros(offset);
            return new TreeEdge(round, (root + parent) % ranks, (root + offset) % ranks);
        }
    },
    /** Ranks that differ in bit k exchange all they have in round k; other counts than powers of two add 2^k. */
    DOUBLING {
        @Override
        TreeEdge into(int offset, int root, int ranks) {
            int bit = Integer.highestOneBit(offset);
            int round = Integer.numberOfTrailingZeros(bit);
            return Integer.bitCount(ranks) == 1
                    ? new TreeEdge(round, root ^ offset ^ bit, root ^ offset)
                    : new TreeEdge(round, (root + offset - bit) % ranks, (root + offset) % ranks);
        }
    },
    /** Each rank passes the chunk to the next. */
    RING {
        @Override
        TreeEdge into(int offset, int root, int ranks) {
            return new TreeEdge(offset - 1, (root + offset - 1) % ranks, (root + offset) % ranks);
        }
    },
    /** The root sends to everyone in one round. */
    STAR {
        @Override
        TreeEdge into(int offset, int root, int ranks) {
            return new TreeEdge(0, root, (root + offset) % ranks);
        }
    };

    public record TreeEdge(int round, int parent, int child) {}

    /** How the chunk reaches the rank with this offset from the root, which is from 1 to {@code ranks - 1}. */
    abstract TreeEdge into(int offset, int root, int ranks);

    /** The edges that lead to a wanted rank, with the children before their parents. */
    public List<TreeEdge> edges(int root, int ranks, IntPredicate wanted) {
        List<TreeEdge> edges = new ArrayList<>();
        boolean[] passesOn = new boolean[ranks];
        for (int offset = ranks - 1; offset > 0; offset--) {
            TreeEdge edge = into(offset, root, ranks);
            if (passesOn[edge.child()] || wanted.test(edge.child())) {
                passesOn[edge.parent()] = true;
                edges.add(edge);
            }
        }
        return edges;
    }

    /** How many rounds it takes to double up to so many ranks. */
    private static int rounds(int ranks) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(ranks - 1);
    }
}
