package dev.lockstep.search.path;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.CollectiveBuilder;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Problem;
import dev.lockstep.search.kernel.EjectionSearch;
import dev.lockstep.search.kernel.Instance;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.Resources;
import dev.lockstep.search.kernel.RouteTable;
import dev.lockstep.search.kernel.RoutingRule;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.search.kernel.Timing;
import dev.lockstep.search.quotient.GroupRace;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * The shape of a factor's all-to-all that a product can be composed from. All pairs, those of a node with itself too, are
 * split into <em>rounds</em> in which each node sends once and receives once. Either a round takes several steps, or
 * several rounds share one step.
 *
 * <p>The kernel finds such a schedule as one of single-port <em>columns</em>: a claim on a port lasts for its round, and a
 * claim on a channel for its step. Column {@code round * stepsPerRound + i} is step i of a round.
 */
record RoundShape(int roundsPerStep, int stepsPerRound) {
    /** The rounds of a factor, with idle ones to fill the last step. */
    int rounds(Network factor) {
        return (factor.nodes() + roundsPerStep - 1) / roundsPerStep * roundsPerStep;
    }

    /** The steps of the product. */
    long steps(List<Network> factors) {
        return factors.stream().mapToLong(this::rounds).reduce(1, (a, b) -> a * b) / roundsPerStep * stepsPerRound;
    }

    /** The next shape that takes more steps. */
    RoundShape looser() {
        return roundsPerStep > 1 ? new RoundShape(roundsPerStep - 1, 1) : new RoundShape(1, stepsPerRound + 1);
    }

    /** The route of each pair {@code sender * nodes + receiver}, with columns as times. Plain and symmetric searches take turns. */
    Optional<RouteTable> solve(Network factor, Duplex duplex, SplittableRandom random, Effort effort) {
        Problem problem = new Problem(
                factor,
                new CollectiveBuilder(factor, "alltoall").build(),
                Model.DEFAULT.withDuplex(duplex).withRouting(Routing.MINIMAL));
        SearchSpace space = SearchSpace.of(new Instance(
                problem,
                Timing.inBlocks(factor, roundsPerStep, stepsPerRound),
                new Resources(factor, duplex, 1, true),
                RoutingRule.of(problem),
                PathDemands.allPairs(factor.nodes())));
        int columns = rounds(factor) * stepsPerRound;
        PartialSchedule plain = PartialSchedule.empty(space, columns);
        GroupRace race = new GroupRace(space.instance(), columns);
        for (long share = Effort.MILLISECOND; !effort.exhausted(); share += share / 8) {
            plain = EjectionSearch.improve(plain, columns, random, effort.split(share));
            Effort symmetric = effort.split(TUNING.products().symmetricShare() * share);
            PartialSchedule best = plain.isComplete()
                    ? plain
                    : race.run(space, columns, random, symmetric)
                            .map(winner -> EjectionSearch.improve(winner, columns, random, symmetric))
                            .orElse(plain);
            if (best.isComplete()) {
                return Optional.of(best.unfolded().routes());
            }
        }
        return Optional.empty();
    }
}
