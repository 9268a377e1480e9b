package dev.lockstep.bound;

import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Model.Unit;
import dev.lockstep.schedule.ModelSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The flow bound's counterpart for shared chunks and sums. Under any lengths on the {@link FlowResources}, the chunks
 * need the cost of their {@link TreeDemand}, and each resource offers its length for every chunk that it can pass.
 * Multiplicative weights propose the lengths, and only whole ones are evaluated for the bound.
 */
final class TreeBound implements BoundArgument {

    private static final long MAX_EFFORT = 500 * Effort.MILLISECOND;
    private static final int MIN_ROUNDS = 32;
    private static final int MAX_ROUNDS = 4_096;

    /** Fewer will do where only a whole step more can raise the bound. */
    private static final int MAX_ROUNDS_IN_STEP = 512;

    /** In round k, the busiest resource of the latest trees grows by the exponential of this over the root of k. */
    private static final double LEARNING_RATE = 2;

    /** A floor on a resource's weight relative to the largest, so that multiplying can still make it large again. */
    private static final double MIN_WEIGHT = 1e-4;

    private final BoundContext context;
    private final long upper;

    /** The work stops once the bound reaches {@code upper}. */
    TreeBound(BoundContext context, long upper) {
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
        long effortPerRound = TransferCosts.effort(context);
        if (context.network().terminals() > Arborescences.MAX_VERTICES || effort.left() < MIN_ROUNDS * effortPerRound) {
            return Stream.empty();
        }
        FlowResources resources = FlowResources.ofTrees(context, effort);
        List<? extends TransferDemand> demands = TransferDemand.of(context.collective());
        long share = Math.min(effort.left(), MAX_EFFORT) / demands.size();
        return demands.stream()
                .flatMap(demand -> {
                    Effort part = effort.split(share);
                    Stream<Bound> bounds = new Run(resources, demand, part, effortPerRound).bounds();
                    effort.spend(-part.left());
                    return bounds;
                })
                .max(Comparator.comparingLong(Bound::time))
                .stream();
    }

    private final class Run {
        private final FlowResources resources;
        private final TransferDemand demand;
        private final Effort effort;
        private final long effortPerRound;
        private final TransferCosts costs;

        /** By resource: its weight, and the sums of its lengths and of its loads over the rounds since the last check. */
        private final double[] weights;

        private final double[] lengthSums;
        private final double[] loadSums;

        Run(FlowResources resources, TransferDemand demand, Effort effort, long effortPerRound) {
            this.resources = resources;
            this.demand = demand;
            this.effort = effort;
            this.effortPerRound = effortPerRound;
            costs = new TransferCosts(context, resources);
            weights = new double[resources.size()];
            lengthSums = new double[weights.length];
            loadSums = new double[weights.length];
            Arrays.fill(weights, 1);
        }

        /** After each doubling of the rounds, it evaluates their mean lengths at every scale. */
        Stream<Bound> bounds() {
            DualSolution best = evaluate(resources.uniformLengths());
            StepRounding rounding = new StepRounding(context, resources, demand, effort);
            List<Bound> rounded = new ArrayList<>();
            rounding.under(best.lengths()).ifPresent(rounded::add);
            double congestion = Double.POSITIVE_INFINITY;
            int maxRounds = resources.keepInStep() ? MAX_ROUNDS_IN_STEP : MAX_ROUNDS;
            for (int rounds = MIN_ROUNDS / 2;
                    rounds < maxRounds && best.time() < upper && !best.meets(congestion) && !effort.exhausted();
                    rounds *= 2) {
                congestion = Math.min(congestion, runRounds(rounds));
                for (double[] lengths : DualSolution.roundings(lengthSums)) {
                    DualSolution next = evaluate(lengths);
                    best = next.time() > best.time() || !best.isNear(next.value()) ? best.orBetter(next) : best;
                    rounding.under(lengths).ifPresent(rounded::add);
                }
            }
            List<Integer> scarce =
                    resources.certificate(best.lengths(), best.time()).bottleneck();
            return Stream.concat(
                    Stream.of(new Bound(
                            "trees",
                            best.time(),
                            best.explain(
                                    context.wording(), context.wording().possessive() + " cheapest trees of transfers"),
                            scarce,
                            null)),
                    rounded.stream());
        }

        /** Runs at least one, and returns the congestion of the mean of their trees. */
        private double runRounds(int rounds) {
            Arrays.fill(lengthSums, 0);
            Arrays.fill(loadSums, 0);
            int done = 0;
            do {
                runRound(LEARNING_RATE / Math.sqrt(rounds + done++));
            } while (done < rounds && !effort.exhausted());
            return Arrays.stream(loadSums).max().orElseThrow() / done;
        }

        private void runRound(double rate) {
            double[] lengths = new double[weights.length];
            double[] loads = new double[weights.length];
            Arrays.setAll(lengths, resource -> weights[resource] / resources.width(resource));
            demand.leastCost(
                    costs.under(lengths),
                    (from, to, count) -> costs.forEachResource(
                            from, to, resource -> loads[resource] += count / resources.width(resource)));
            double maxLoad = Arrays.stream(loads).max().orElseThrow();
            double maxWeight = 0;
            for (int resource = 0; resource < weights.length; resource++) {
                lengthSums[resource] += lengths[resource];
                loadSums[resource] += loads[resource];
                weights[resource] *= maxLoad == 0 ? 1 : Math.exp(rate * loads[resource] / maxLoad);
                maxWeight = Math.max(maxWeight, weights[resource]);
            }
            for (int resource = 0; resource < weights.length; resource++) {
                weights[resource] = Math.max(MIN_WEIGHT, weights[resource] / maxWeight);
            }
            effort.spend(effortPerRound);
        }

        private DualSolution evaluate(double[] lengths) {
            DualSolution solution = new DualSolution(resources, lengths, (long) demand.leastCost(costs.under(lengths)));
            effort.spend(effortPerRound + solution.effort());
            return solution;
        }
    }
}
