package dev.lockstep.bound;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Certificate;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Model.Unit;
import dev.lockstep.schedule.ModelSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The multicommodity-flow bound. Any lengths on the {@link FlowResources} prove a bound: the chunks need the total
 * length of their shortest allowed paths, and each resource offers its length for every chunk that it can pass. A {@link
 * ConcurrentFlowSolver} proposes lengths, and they are rounded to whole numbers before they are evaluated, so the bound
 * never rests on floating-point error or on convergence.
 */
final class FlowBound implements BoundArgument {

    private static final long MAX_FLOW_VALUES = 16_000_000;

    /** With effort for fewer passes over all sinks than this, the lengths would not beat the counting bounds. */
    private static final int MIN_PASSES = 24;

    private static final int MAX_ROUNDS = 300;
    private static final int REFINEMENT_ROUNDS = 30;
    private static final int PASSES_PER_ROUND = 3;

    /** The steepness rises by one a round up to this. Steeper is more exact and takes more sweeps to balance. */
    private static final double MAX_STEEPNESS = 40;

    private static final int EFFORT_PER_NODE = 70;
    private static final int EFFORT_PER_CHANNEL = 10;

    private final BoundContext context;
    private final long upper;

    /** The work stops once the bound reaches {@code upper}. */
    FlowBound(BoundContext context, long upper) {
        this.context = context;
        this.upper = upper;
    }

    @Override
    public ModelSet models() {
        return new ModelSet(
                Set.of(Unit.STEP, Unit.CYCLE, Unit.PICOSECOND),
                Set.of(Switching.WORMHOLE, Switching.STORE_AND_FORWARD, Switching.TDM),
                Set.of(Sync.BARRIER, Sync.NONE, Sync.TIMED));
    }

    @Override
    public Stream<Bound> bounds(Effort effort) {
        Network network = context.network();
        int senders = context.collective().senders().size();
        int receivers = context.collective().receivers().size();
        long sinks = Math.min(senders, receivers);
        long effortPerTree = (long) EFFORT_PER_NODE * network.nodes() + (long) EFFORT_PER_CHANNEL * network.channels();
        if (sinks * network.channels() > MAX_FLOW_VALUES
                || effort.left() < MIN_PASSES * effortPerTree * sinks
                || effort.exhausted()) {
            return Stream.empty();
        }
        return new Run(new Commodities(context, senders < receivers), effort, effortPerTree).bounds();
    }

    private final class Run {
        private final Commodities commodities;
        private final Effort effort;
        private final long effortPerTree;
        private final FlowResources resources = FlowResources.ofPaths(context);
        private final ShortestPaths paths;
        private final int[] sinks;

        Run(Commodities commodities, Effort effort, long effortPerTree) {
            this.commodities = commodities;
            this.effort = effort;
            this.effortPerTree = effortPerTree;
            paths = new ShortestPaths(commodities, resources);
            sinks = commodities.sinks();
        }

        Stream<Bound> bounds() {
            DualSolution best = improve(evaluate(resources.uniformLengths())).simplified(this::evaluate, effort);
            if (best.time() == 0) {
                return Stream.empty();
            }
            Optional<Bound> rounded = best.time() >= upper
                    ? Optional.empty()
                    : new StepRounding(
                                    context,
                                    resources,
                                    TransferDemand.ofPrivate(context.collective(), context.storesAndForwards()),
                                    effort)
                            .under(best.lengths());
            return Stream.concat(
                    Stream.of(describe(best)), rounded.filter(bound -> bound.time() > best.time()).stream());
        }

        private DualSolution improve(DualSolution start) {
            DualSolution best = start;
            if (best.time() >= upper || best.time() == 0) {
                return best;
            }
            ConcurrentFlowSolver solver = new ConcurrentFlowSolver(commodities, resources, paths);
            for (int sink : sinks) {
                if (effort.exhausted()) {
                    return best;
                }
                solver.route(sink, 1 / start.value());
                effort.spend(effortPerTree);
            }
            double congestion = solver.congestion();
            for (int round = 0; best.time() < upper && !hasConverged(best, congestion, round); round++) {
                solver.updateLengths(Math.min(MAX_STEEPNESS, 2 + round));
                if (!runRound(solver)) {
                    break;
                }
                best = best.orBetter(evaluate(DualSolution.whole(solver.lengths())));
                congestion = Math.min(congestion, solver.congestion());
            }
            return best;
        }

        /** Whether the bound cannot rise, and the lengths are close enough to the best to steer a search. */
        private boolean hasConverged(DualSolution best, double congestion, int round) {
            boolean close = best.isNear(congestion) || round >= REFINEMENT_ROUNDS;
            return round >= MAX_ROUNDS || (close && best.meets(congestion));
        }

        /** Whether the effort lasted for the round. */
        private boolean runRound(ConcurrentFlowSolver solver) {
            for (int visit = 0; visit < PASSES_PER_ROUND * sinks.length; visit++) {
                if (effort.exhausted()) {
                    return false;
                }
                effort.spend(effortPerTree + EFFORT_PER_CHANNEL * solver.rebalance(sinks[visit % sinks.length]));
            }
            return true;
        }

        private DualSolution evaluate(double[] lengths) {
            double needed = 0;
            for (int sink : sinks) {
                needed += paths.total(sink, lengths);
            }
            DualSolution solution = new DualSolution(resources, lengths, (long) needed);
            effort.spend(effortPerTree * (sinks.length + 1) + solution.effort());
            return solution;
        }

        private Bound describe(DualSolution solution) {
            Certificate certificate = resources.certificate(solution.lengths(), solution.time());
            return new Bound(
                    "flow",
                    solution.time(),
                    solution.explain(context.wording(), context.wording().possessive() + " shortest allowed paths"),
                    certificate.bottleneck(),
                    certificate);
        }
    }
}
