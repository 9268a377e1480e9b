package dev.lockstep.search.route;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.CollectiveBuilder;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.search.genome.Resources;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * The shape of a factor's all-to-all that a product can be composed from. All pairs, those of a node with itself too,
 * are split into <em>rounds</em> in which each node sends once and receives once. Either a round takes several steps, or
 * several rounds share one step.
 *
 * <p>The kernel finds such a schedule as one of single-port <em>columns</em>: a claim on a port lasts for its round,
 * and a claim on a channel for its step.
 */
record Rounds(int roundsPerStep, int stepsPerRound) {
    private static final long FIRST_TRY = Effort.MILLISECOND;

    /** The rounds of a factor, with idle ones to fill the last step. */
    int of(Network factor) {
        return (factor.nodes() + roundsPerStep - 1) / roundsPerStep * roundsPerStep;
    }

    /** The steps of the product. */
    long length(List<Network> factors) {
        return factors.stream().mapToLong(this::of).reduce(1, (a, b) -> a * b) / roundsPerStep * stepsPerRound;
    }

    /** The next shape that takes more steps. */
    Rounds looser() {
        return roundsPerStep > 1 ? new Rounds(roundsPerStep - 1, 1) : new Rounds(1, stepsPerRound + 1);
    }

    /** The transfers of each column, where column {@code round * stepsPerRound + i} is step i of a round. */
    Optional<List<List<Transfer>>> solve(Network factor, Model model, SplittableRandom random, Effort effort) {
        Problem problem = new Problem(
                factor, new CollectiveBuilder(factor, "alltoall").build(), Model.DEFAULT.withRouting(Routing.MINIMAL));
        Model rules = new Model(model.switching(), 1, model.duplex(), Routing.MINIMAL, Model.DEFAULT.sync(), 1);
        Resources resources = new Resources(factor, model.duplex(), 1, true);
        Instance instance = new Instance(
                problem, factor, rules, Demands.square(factor.nodes()), resources, roundsPerStep, stepsPerRound);
        int columns = of(factor) * stepsPerRound;
        Genes plain = new Genes(Quotient.plain(instance), new PathRule.Free(factor.distances()), 0);
        RouteDraft steady = RouteDraft.of(new Routes(plain), columns);
        Lazy<GroupRace> race = new Lazy<>(() -> new GroupRace(instance, columns));
        for (long share = FIRST_TRY; !effort.exhausted(); share += share / 8) {
            steady = steady.searched(columns, random, effort.split(share));
            Effort symmetric = effort.split(3 * share);
            RouteDraft best = steady.complete()
                    ? steady
                    : race.get()
                            .run(plain, columns, random, symmetric)
                            .map(draft -> draft.searched(columns, random, symmetric))
                            .orElse(steady);
            if (best.complete()) {
                return Optional.of(best.schedule().steps());
            }
        }
        return Optional.empty();
    }
}
