package dev.lockstep.search.path;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.network.Grid;
import dev.lockstep.network.UpDownOrientation;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.search.kernel.Construction;
import dev.lockstep.search.kernel.Heuristics;
import dev.lockstep.search.kernel.Instance;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.Route;
import dev.lockstep.search.kernel.RoutingRule;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.search.kernel.UpDownPaths;
import dev.lockstep.search.vc.Orientations;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** The constructions and the variation of schedules of private chunks. Paths start out shortest, and slack is a gene. */
public final class PathHeuristics implements Heuristics {
    private final SearchSpace space;
    private final int bound;

    /** {@code bound} is a lower bound on the steps. */
    public PathHeuristics(Instance.Setting setting, int bound) {
        this.bound = bound;
        Problem problem = setting.problem();
        space = SearchSpace.of(Instance.of(
                        setting,
                        PathDemands.of(problem.collective(), problem.network().nodes())))
                .withoutDetours();
    }

    @Override
    public SearchSpace space() {
        return space;
    }

    @Override
    public PartialSchedule construct(SearchSpace target, SplittableRandom random, BooleanSupplier stop) {
        return TorusConstruction.build(target)
                .orElseGet(() -> Construction.shortest(
                        List.of(FirstFitConstruction.values()), target, bound, random, new Effort(1, stop)));
    }

    @Override
    public Optional<Construction> symmetricConstruction() {
        return Optional.of(new ProductConstruction(bound));
    }

    /** The routes that are delivered in the same step, or within a worm's length of ticks. */
    @Override
    public BitSet block(PartialSchedule schedule, int demand) {
        Route member = new Route();
        schedule.routes().read(demand, member);
        int step = space.timing().end(member);
        BitSet block = new BitSet();
        schedule.routes()
                .forEach(route -> block.set(
                        route.demand(),
                        Math.abs(space.timing().end(route) - step)
                                < space.timing().transferLength()));
        return block;
    }

    /** Mostly a hop or two more or less slack. Sometimes far more, since the only other path in a ring is the long way round. */
    @Override
    public RoutingRule mutateRule(PartialSchedule schedule, SplittableRandom random) {
        RoutingRule rule = schedule.space().rule();
        int max = schedule.space().widestRule().slack();
        int slack = random.nextDouble() < TUNING.detours().leapRate()
                ? (int) Math.round(Math.pow(max, random.nextInt(1, 5) / 4.0))
                : rule.slack() + random.nextInt(-2, 3);
        return rule.withSlack(Math.max(0, Math.min(max, slack)));
    }

    @Override
    public RoutingRule adaptRule(PartialSchedule schedule, int baseSteps, SplittableRandom random, Effort effort) {
        RoutingRule rule = schedule.space().rule();
        boolean stalled = !schedule.isComplete() && baseSteps >= schedule.baseSteps();
        return stalled ? rule.withSlack(SlackEstimator.estimate(schedule, random, effort)) : rule;
    }

    /** From any path to dimension order where there is a grid, and from there to up/down paths. */
    @Override
    public RoutingRule restrictRule(RoutingRule rule, SplittableRandom random) {
        RoutingRule widest = space.widestRule();
        Optional<Grid> grid = space.network().grid();
        if (widest.dimensionOrder() != null) {
            return widest;
        }
        if (rule.hasOrderOf(widest) && grid.isPresent()) {
            return widest.inDimensionOrder(grid.get());
        }
        // The assignment of virtual channels knows only the standard orientation, but with one there is nothing to
        // assign.
        int vcs = space.instance().model().vcs();
        UpDownOrientation orientation =
                vcs == 1 ? Orientations.random(space.network(), random) : Orientations.standard(space.network());
        RoutingRule upDown = widest.along(new UpDownPaths(space.network(), orientation, vcs));
        return servesEveryDemand(upDown) ? upDown : widest;
    }

    private boolean servesEveryDemand(RoutingRule rule) {
        PathDemands demands = PathDemands.in(space);
        return IntStream.range(0, demands.count())
                .allMatch(demand -> demands.hops(demand, rule) <= demands.hops(demand, space.rule()) + rule.slack());
    }

    @Override
    public Optional<PartialSchedule> extend(PartialSchedule schedule, SplittableRandom random, BooleanSupplier stop) {
        return Optional.of(FirstFitConstruction.LONGEST_FIRST.extend(
                schedule.space(), schedule.routes(), schedule.penalties(), random, new Effort(1, stop)));
    }
}
