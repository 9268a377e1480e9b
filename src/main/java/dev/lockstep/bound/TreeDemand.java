package dev.lockstep.bound;

import dev.lockstep.bound.capacity.Traversal;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The transfers that shared chunks and sums cannot do without, and their least total cost. A shared chunk needs a tree
 * from its origin to the receivers, and a sum needs one backwards from its owner to the senders.
 *
 * <p>In an allreduce some terminal is the first to have a whole block. A tree leads to it from the senders, and every
 * other receiver gets a transfer that arrives no earlier, and so is not in that tree. Seen forwards, a tree leads from
 * some terminal to the receivers, and every other sender has sent before.
 */
final class TreeDemand implements TransferDemand {

    private final boolean backwards;
    private final List<Integer> roots;
    private final long leaves;
    private final long chunksPerRoot;

    /** Whether the chunks may choose their root, and the other roots then need one transfer each. */
    private final boolean anyRoot;

    private TreeDemand(Collective collective, Traversal direction) {
        backwards = direction == Traversal.BACKWARD;
        boolean allreduce = collective.kind() == Kind.ALLREDUCE;
        roots = backwards ? collective.receivers() : collective.senders();
        leaves = mask(backwards ? collective.senders() : collective.receivers());
        chunksPerRoot =
                (long) collective.chunks() * (allreduce ? collective.blocks().size() : 1);
        anyRoot = allreduce && roots.size() > 1;
    }

    /** One demand, or for an allreduce one in each direction. Each alone gives a bound. */
    static List<TreeDemand> of(Collective collective) {
        Stream<Traversal> directions = collective.kind() == Kind.ALLREDUCE
                ? Stream.of(Traversal.values())
                : Stream.of(collective.payload() == Payload.SUM ? Traversal.BACKWARD : Traversal.FORWARD);
        return directions
                .map(direction -> new TreeDemand(collective, direction))
                .toList();
    }

    @Override
    public double leastCost(double[][] costs, TransferVisitor visitor) {
        TransferVisitor outwards = backwards ? (parent, child, count) -> visitor.visit(child, parent, count) : visitor;
        Arborescences trees = new Arborescences(outwards(costs), anyRoot ? -1L >>> -costs.length : mask(roots), leaves);
        List<Integer> chosen = roots;
        double total = 0;
        if (anyRoot) {
            double[][] arcs = outwards(costs);
            int[] nearest = IntStream.range(0, arcs.length)
                    .map(vertex -> indexOfLeast(arcs[vertex]))
                    .toArray();
            double[] totals = new double[arcs.length];
            Arrays.setAll(totals, trees::cost);
            for (int other : roots) {
                Arrays.setAll(totals, root -> totals[root] + (root == other ? 0 : arcs[other][nearest[other]]));
            }
            int root = indexOfLeast(totals);
            roots.stream()
                    .filter(other -> other != root)
                    .forEach(other -> outwards.visit(other, nearest[other], chunksPerRoot));
            chosen = List.of(root);
            total = totals[root] - trees.cost(root);
        }
        for (int root : chosen) {
            total += trees.cost(root);
            int[] parents = trees.parents(root);
            for (int child = 0; child < parents.length; child++) {
                if (parents[child] != Arborescences.NO_PARENT) {
                    outwards.visit(parents[child], child, chunksPerRoot);
                }
            }
        }
        return total * chunksPerRoot;
    }

    /** A copy of the costs, by the end nearer the root and then the other. */
    private double[][] outwards(double[][] costs) {
        double[][] arcs = new double[costs.length][costs.length];
        for (int from = 0; from < costs.length; from++) {
            for (int to = 0; to < costs.length; to++) {
                arcs[from][to] = backwards ? costs[to][from] : costs[from][to];
            }
        }
        return arcs;
    }

    private static int indexOfLeast(double[] values) {
        int least = 0;
        for (int i = 1; i < values.length; i++) {
            least = values[i] < values[least] ? i : least;
        }
        return least;
    }

    private static long mask(List<Integer> terminals) {
        return terminals.stream().mapToLong(terminal -> 1L << terminal).sum();
    }
}
