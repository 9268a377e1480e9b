package dev.lockstep.search.tree.construction;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.network.Distances;
import dev.lockstep.schedule.Effort;
import dev.lockstep.search.kernel.Construction;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.RouteTable;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.search.tree.TreeDemands;
import dev.lockstep.search.tree.TreeProblem;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The construction for an allreduce on an uneven network. A terminal with few channels is busy sending all through the
 * summing and receiving all through the copying, so the two should run at once. The pieces are finished one after another
 * over a window of steps, at central roots, and each is copied out over the cells that the sums leave free.
 *
 * @param window as a multiple of the steps that the slowest terminal needs for one direction
 * @param hubs how many of the most central terminals add pieces up
 */
record OverlapConstruction(double window, int hubs) implements Construction {
    /** A random window, and any number of hubs with the same odds for each order of magnitude. */
    static final Construction RANDOM = (space, toBeat, random, effort) -> {
        List<Double> windows = TUNING.constructions().overlapWindows();
        return new OverlapConstruction(random.nextDouble(Collections.min(windows), Collections.max(windows)), (int)
                        Math.pow(space.network().terminals(), random.nextDouble()))
                .build(space, toBeat, random, effort);
    };

    @Override
    public Optional<PartialSchedule> build(SearchSpace space, int toBeat, SplittableRandom random, Effort effort) {
        TreeDemands given = TreeDemands.in(space);
        int slowest =
                Math.max(StepEstimates.intakeSteps(given.half(true)), StepEstimates.intakeSteps(given.half(false)));
        if (given.problem().collective().isCombined() || !isUneven(given, slowest)) {
            return Optional.empty();
        }
        List<Integer> central = central(given);
        TreeDemands trees = given.withRoots(piece -> central.get(random.nextInt(central.size())));
        int[] staggered = new int[trees.pieces()];
        Arrays.setAll(staggered, piece -> (int) (piece * Math.round(window * slowest) / staggered.length));

        TreeBuilder summing = new TreeBuilder(space.withDemands(trees.half(true)), PathChoice.TO_NEXT_TERMINAL);
        new Flood(summing, staggered, 1, random).run(effort);
        RouteTable sums = summing.finishRoutes();

        TreeBuilder copying = new TreeBuilder(space.withDemands(trees.half(false)), PathChoice.TO_NEXT_TERMINAL);
        sums.forEach(route -> copying.occupancy.take(route, 0));
        new Flood(copying, summing.trees.summedAt(sums), 1, random).run(effort);
        return Optional.of(
                SequenceConstruction.join(space.withDemands(trees), sums, copying.finishRoutes(), 0, copying.steps()));
    }

    /** Whether the slowest terminal needs markedly longer than the average one. */
    private static boolean isUneven(TreeDemands trees, int slowest) {
        TreeProblem problem = trees.problem();
        long transfers =
                (long) trees.pieces() * (problem.collective().receivers().size() - 1);
        long capacity = IntStream.range(0, problem.terminals())
                .mapToLong(problem.up(false)::capacity)
                .sum();
        return (slowest - problem.timing().latency(1)) * capacity
                > TUNING.constructions().unevenness() * transfers;
    }

    private List<Integer> central(TreeDemands trees) {
        TreeProblem problem = trees.problem();
        Distances distances = problem.network().distances();
        int[] remoteness = new int[problem.terminals()];
        Arrays.setAll(
                remoteness,
                hub -> IntStream.range(0, problem.terminals())
                        .map(other -> (trees.mustReach(0, false, other) ? distances.between(hub, other) : 0)
                                + (trees.mustReach(0, true, other) ? distances.between(other, hub) : 0))
                        .sum());
        return trees.block(0).hubs().all().stream()
                .sorted(Comparator.comparingInt(hub -> remoteness[hub]))
                .limit(hubs)
                .toList();
    }
}
