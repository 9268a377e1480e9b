package dev.lockstep.search.path;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.search.kernel.Construction;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.RouteTable;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.symmetry.Factors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Composes a wormhole all-to-all of a product network from the rounds of its factors; see {@link RoundShape} and {@link
 * ProductComposer}.
 *
 * @param bound a lower bound on the steps, which rules out the shapes that are too tight
 */
record ProductConstruction(int bound) implements Construction {
    @Override
    public Optional<PartialSchedule> build(SearchSpace space, int toBeat, SplittableRandom random, Effort effort) {
        return PathDemands.isWholeAllToAll(space.instance())
                ? Factors.of(space.network()).flatMap(product -> search(space, product, toBeat, random, effort))
                : Optional.empty();
    }

    /** Tries the shapes in turn with ever more effort, so that a tight one that has no rounds cannot starve the rest. */
    private Optional<PartialSchedule> search(
            SearchSpace space, Factors product, int toBeat, SplittableRandom random, Effort effort) {
        List<RoundShape> open = shapes(space.instance().problem(), product.factors(), toBeat);
        Optional<ProductComposer> best = Optional.empty();
        for (long share = TUNING.products().firstTry(); !open.isEmpty() && !effort.exhausted(); share *= 2) {
            for (int i = 0; i < open.size(); i++) {
                Optional<ProductComposer> found = solve(space, product, open.get(i), random, effort.split(share));
                if (found.isPresent()) {
                    best = found;
                    open = open.subList(0, i);
                }
            }
        }
        return best.map(ProductComposer::compose);
    }

    /** The shapes whose length lies between the bound and the steps to beat, the shortest first. */
    private List<RoundShape> shapes(Problem problem, List<Network> factors, int toBeat) {
        int maxRoundsPerStep = Math.min(
                problem.model().ports(),
                factors.stream().mapToInt(Network::nodes).min().orElseThrow());
        int chunks = problem.collective().chunks();
        List<RoundShape> shapes = new ArrayList<>();
        for (RoundShape shape = new RoundShape(maxRoundsPerStep, 1); ; shape = shape.looser()) {
            long steps = chunks * shape.steps(factors);
            // A round in which every node sends to itself needs no step, so a chunk may take one step less.
            long minSteps = steps - (shape.roundsPerStep() == 1 ? chunks : 0);
            if (steps >= bound && minSteps < toBeat) {
                shapes.add(shape);
            } else if (minSteps >= toBeat && shape.roundsPerStep() == 1) {
                return shapes;
            }
        }
    }

    private static Optional<ProductComposer> solve(
            SearchSpace space, Factors product, RoundShape shape, SplittableRandom random, Effort effort) {
        Map<Network, RouteTable> solved = new HashMap<>();
        for (Network factor : product.factors()) {
            if (!solved.containsKey(factor)) {
                Optional<RouteTable> routes =
                        shape.solve(factor, space.instance().model().duplex(), random, effort);
                if (routes.isEmpty()) {
                    return Optional.empty();
                }
                solved.put(factor, routes.get());
            }
        }
        List<RouteTable> tables = product.factors().stream().map(solved::get).toList();
        return Optional.of(new ProductComposer(space, product, shape, tables));
    }
}
