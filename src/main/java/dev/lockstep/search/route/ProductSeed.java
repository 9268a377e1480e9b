package dev.lockstep.search.route;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.symmetry.Factors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Composes a wormhole all-to-all of a product network from its factors' {@link Rounds}.
 *
 * <p>A transfer is a tuple of one transfer of each factor, run one after another. Fix a round in each factor: then each
 * copy of a factor carries that factor's round exactly once, because the other rounds are permutations. If rounds take
 * c steps, the tuple's step is the sum of its parts' steps modulo c, which shifts each copy's steps and keeps them
 * apart. If k rounds share a step, so do the k tuples of rounds that differ by the same amount in every factor.
 */
public final class ProductSeed {
    private static final long FIRST_TRY = 50 * Effort.MILLISECOND;

    private final Problem problem;
    private final Factors product;
    private final List<Network> factors;

    private ProductSeed(Problem problem, Factors product) {
        this.problem = problem;
        this.product = product;
        factors = product.factors();
    }

    /** A schedule of fewer than {@code toBeat} steps, if the problem is of that kind and its factors give one. */
    public static Optional<Schedule> of(
            Problem problem, int bound, int toBeat, SplittableRandom random, Effort effort) {
        Collective collective = problem.collective();
        int nodes = problem.network().nodes();
        boolean suits = problem.model().switching() == Switching.WORMHOLE
                && collective.kind() == Kind.ALLTOALL
                && collective.senders().size() == nodes
                && collective.receivers().size() == nodes;
        return !suits
                ? Optional.empty()
                : Factors.of(problem.network())
                        .flatMap(product -> new ProductSeed(problem, product).search(bound, toBeat, random, effort));
    }

    /** Tries the shapes in turn with ever more effort, so that a tight one that has no rounds cannot starve the rest. */
    private Optional<Schedule> search(int bound, int toBeat, SplittableRandom random, Effort effort) {
        List<Rounds> open = shapes(bound, toBeat);
        Optional<Composition> best = Optional.empty();
        for (long share = FIRST_TRY; !open.isEmpty() && !effort.exhausted(); share *= 2) {
            for (int i = 0; i < open.size(); i++) {
                Optional<Composition> found = solve(open.get(i), random, effort.split(share));
                if (found.isPresent()) {
                    best = found;
                    open = open.subList(0, i);
                }
            }
        }
        return best.map(this::schedule).filter(composed -> composed.length() < toBeat);
    }

    /** The shapes whose length lies between the bound and the steps to beat, the shortest first. */
    private List<Rounds> shapes(int bound, int toBeat) {
        int most = Math.min(
                problem.model().ports(),
                factors.stream().mapToInt(Network::nodes).min().orElseThrow());
        int chunks = problem.collective().chunks();
        List<Rounds> shapes = new ArrayList<>();
        for (Rounds rounds = new Rounds(most, 1); ; rounds = rounds.looser()) {
            long length = chunks * rounds.length(factors);
            // A round of pairs that all stay at home needs no step, so the length may come out one step a chunk lower.
            long least = length - (rounds.roundsPerStep() == 1 ? chunks : 0);
            if (length >= bound && least < toBeat) {
                shapes.add(rounds);
            } else if (least >= toBeat && rounds.roundsPerStep() == 1) {
                return shapes;
            }
        }
    }

    private Optional<Composition> solve(Rounds rounds, SplittableRandom random, Effort effort) {
        Map<Network, Optional<List<List<Transfer>>>> solved = new HashMap<>();
        List<List<List<Transfer>>> columns = new ArrayList<>();
        for (Network factor : factors) {
            Optional<List<List<Transfer>>> found =
                    solved.computeIfAbsent(factor, key -> rounds.solve(key, problem.model(), random, effort));
            if (found.isEmpty()) {
                return Optional.empty();
            }
            columns.add(found.get());
        }
        return Optional.of(new Composition(problem.network(), product, rounds, columns));
    }

    private Schedule schedule(Composition composition) {
        List<List<Transfer>> once = composition.steps();
        List<List<Transfer>> steps = new ArrayList<>(once);
        for (int chunk = 1; chunk < problem.collective().chunks(); chunk++) {
            int piece = chunk;
            once.forEach(step -> steps.add(step.stream()
                    .map(t -> t.carrying(t.origin(), t.target(), piece))
                    .toList()));
        }
        return new Schedule(problem, steps);
    }
}
