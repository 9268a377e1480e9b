package dev.lockstep.bound;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Certificate;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.ModelSet;
import dev.lockstep.schedule.Problem;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The multicommodity-flow bound. Any lengths on the channels prove a bound: the total length of the chunks' shortest
 * allowed paths, divided by the total length of the channels. A {@link ConcurrentFlowSolver} proposes lengths, and the
 * best are rounded to small whole numbers and evaluated again, so the bound never rests on floating-point error or on
 * convergence.
 */
final class FlowBound implements BoundArgument {
    /**
     * The values tried for the longest length when rounding. With the last, the sums of the largest problem stay below
     * 2^53, and so exact.
     */
    private static final int[] SCALES = {1, 2, 6, 12, 60, 360, 2_520, 27_720, 360_360};

    private static final long MAX_FLOW_VALUES = 16_000_000;
    /** With effort for fewer passes over all sinks than this, the lengths would not beat the counting bounds. */
    private static final int MIN_PASSES = 24;

    private static final int MAX_ROUNDS = 300;
    private static final int REFINEMENT_ROUNDS = 30;
    private static final int PASSES_PER_ROUND = 3;
    /** The steepness rises by one a round up to this. Steeper is more exact and takes more sweeps to balance. */
    private static final double MAX_STEEPNESS = 40;
    /** A fraction of a step that is not worth another round. */
    private static final double TOLERANCE = 0.002;
    /** The share of their value that lengths may lose by rounding. */
    private static final double ROUNDING_LOSS = 0.001;

    private static final int EFFORT_PER_NODE = 70;
    private static final int EFFORT_PER_CHANNEL = 10;

    /** Lengths by resource, with the total length that the chunks need and the total that a step offers. */
    private static final class DualSolution {
        final double[] lengths;
        final double needed;
        final double offered;

        DualSolution(double[] lengths, double needed) {
            this.lengths = lengths;
            this.needed = needed;
            offered = Arrays.stream(lengths).sum();
        }

        double value() {
            return needed / offered;
        }

        int steps() {
            return (int) Math.ceil(value() - 1e-9);
        }
    }

    private final Problem problem;
    private final Commodities commodities;
    private final StepCapacity capacity;
    private final ShortestPaths paths;
    private final int[] sinks;
    private final int upper;
    private final Effort effort;
    private final long effortPerTree;
    /** Under TDM the last slot only ejects. */
    private final int idleSlots;

    /** The work stops once the bound reaches {@code upper}. */
    FlowBound(Problem problem, int upper, Effort effort) {
        this.problem = problem;
        this.upper = upper;
        this.effort = effort;
        commodities = new Commodities(
                problem,
                problem.collective().senders().size()
                        < problem.collective().receivers().size());
        Network network = commodities.network();
        capacity = new StepCapacity(network, problem.model());
        paths = new ShortestPaths(commodities, capacity);
        sinks = commodities.sinks();
        effortPerTree = (long) EFFORT_PER_NODE * network.nodes() + (long) EFFORT_PER_CHANNEL * network.channels();
        idleSlots = problem.model().switching() == Switching.TDM ? 1 : 0;
    }

    @Override
    public ModelSet models() {
        return new ModelSet(
                Set.of(Switching.WORMHOLE, Switching.STORE_AND_FORWARD, Switching.TDM),
                Set.of(Sync.BARRIER, Sync.NONE));
    }

    @Override
    public Stream<Bound> bounds() {
        if (sinks.length == 0
                || (long) sinks.length * problem.network().channels() > MAX_FLOW_VALUES
                || effort.left() < MIN_PASSES * effortPerTree * sinks.length
                || effort.exhausted()) {
            return Stream.empty();
        }
        double[] unit = new double[capacity.resources()];
        Arrays.fill(unit, 1);
        DualSolution uniform = evaluate(unit);
        return Stream.of(describe(roundToIntegers(improve(uniform, upper - idleSlots), uniform)));
    }

    private DualSolution improve(DualSolution start, int targetSteps) {
        DualSolution best = start;
        if (best.steps() >= targetSteps) {
            return best;
        }
        ConcurrentFlowSolver solver = new ConcurrentFlowSolver(commodities, capacity, paths);
        for (int sink : sinks) {
            if (effort.exhausted()) {
                return best;
            }
            solver.route(sink, 1 / start.value());
            effort.spend(effortPerTree);
        }
        double congestion = solver.congestion();
        for (int round = 0; best.steps() < targetSteps && !hasConverged(best, congestion, round); round++) {
            solver.updateLengths(Math.min(MAX_STEEPNESS, 2 + round));
            if (!runRound(solver)) {
                break;
            }
            DualSolution latest = evaluate(solver.lengths().clone());
            best = latest.value() > best.value() ? latest : best;
            congestion = Math.min(congestion, solver.congestion());
        }
        return best;
    }

    /** Whether the rounded-up bound cannot rise, and the lengths are close enough to the best to steer a search. */
    private static boolean hasConverged(DualSolution best, double congestion, int round) {
        boolean close = best.value() >= congestion * (1 - ROUNDING_LOSS) || round >= REFINEMENT_ROUNDS;
        return round >= MAX_ROUNDS || (close && best.steps() >= congestion - TOLERANCE);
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
        effort.spend(effortPerTree * sinks.length);
        return new DualSolution(lengths, needed);
    }

    /**
     * The smallest whole lengths that are as good as the given ones, or nearly; with no effort left, those of the
     * largest scale.
     */
    private DualSolution roundToIntegers(DualSolution real, DualSolution uniform) {
        double maxLength = Arrays.stream(real.lengths).max().orElseThrow();
        DualSolution best = uniform;
        for (int scale : SCALES) {
            if (best.steps() >= real.steps() && best.value() >= real.value() * (1 - ROUNDING_LOSS)) {
                break;
            }
            if (scale == SCALES[SCALES.length - 1] || !effort.exhausted()) {
                DualSolution rounded = evaluate(Arrays.stream(real.lengths)
                        .map(length -> Math.rint(length / maxLength * scale))
                        .toArray());
                best = rounded.value() > best.value() ? rounded : best;
            }
        }
        return best;
    }

    private Bound describe(DualSolution whole) {
        Long[] lengths = new Long[problem.network().channels()];
        for (int channel = 0; channel < lengths.length; channel++) {
            lengths[commodities.originalChannel(channel)] = (long) whole.lengths[capacity.resourceOf(channel)];
        }
        long needed = (long) whole.needed;
        long offered = (long) whole.offered;
        int steps = Arithmetic.ceil(needed, offered) + idleSlots;
        long maxLength = Arrays.stream(lengths).mapToLong(Long::longValue).max().orElseThrow();
        Certificate certificate = new Certificate(List.of(lengths), steps);
        return new Bound(
                "flow",
                steps,
                String.format(
                        Locale.ROOT,
                        "with %s lengths of up to %,d, the chunks' shortest allowed paths add up to %,d and a %s offers %,d: %s%s",
                        capacity.resourceName(),
                        maxLength,
                        needed,
                        idleSlots == 0 ? "step" : "slot",
                        offered,
                        Arithmetic.quotient(needed, offered),
                        idleSlots == 0 ? "" : ", and the last ejection makes " + steps),
                certificate.bottleneck(),
                certificate);
    }
}
