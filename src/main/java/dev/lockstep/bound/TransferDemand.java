package dev.lockstep.bound;

import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Part;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Transfers that a collective cannot do without. */
@FunctionalInterface
interface TransferDemand {
    /** Takes so many transfers between two terminals. */
    @FunctionalInterface
    interface TransferVisitor {
        void visit(int sender, int receiver, long count);
    }

    /** A lower bound on their total, for costs by sender and receiver. The visitor gets transfers that cost about that. */
    double leastCost(double[][] costs, TransferVisitor visitor);

    /** That lower bound alone. */
    default double leastCost(double[][] costs) {
        return leastCost(costs, (sender, receiver, count) -> {});
    }

    /** For private chunks, which take one transfer each unless they are relayed. */
    static TransferDemand ofPrivate(Collective collective, boolean relayed) {
        return (costs, visitor) -> journeys(collective, relayed, costs, visitor);
    }

    /** The demands of which each alone gives a bound. Those of the parts of a combination add up. */
    static List<? extends TransferDemand> of(Collective collective) {
        if (!collective.isCombined()) {
            return TreeDemand.of(collective);
        }
        List<TransferDemand> parts = collective.parts().stream()
                .map(Part::collective)
                .filter(part -> !part.isIdle())
                .<TransferDemand>map(part -> part.isPrivate()
                        ? ofPrivate(part, true)
                        : TreeDemand.of(part).get(0))
                .toList();
        return List.<TransferDemand>of((costs, visitor) -> parts.stream()
                .mapToDouble(part -> part.leastCost(costs, visitor))
                .sum());
    }

    /** A private chunk needs a chain of transfers from its origin to its target. The Floyd-Warshall algorithm finds the cheapest. */
    private static double journeys(Collective part, boolean relayed, double[][] costs, TransferVisitor visitor) {
        double[][] least = Arrays.stream(costs).map(double[]::clone).toArray(double[][]::new);
        int[][] next = new int[costs.length][];
        Arrays.setAll(next, from -> IntStream.range(0, costs.length).toArray());
        for (int via = 0; relayed && via < least.length; via++) {
            TransferCosts.relax(least, next, via);
        }
        double[] total = {0};
        part.forEachPair((sender, receiver, pieces) -> {
            total[0] += pieces * least[sender][receiver];
            for (int holder = sender; holder != receiver; holder = next[holder][receiver]) {
                visitor.visit(holder, next[holder][receiver], pieces);
            }
        });
        return total[0];
    }
}
