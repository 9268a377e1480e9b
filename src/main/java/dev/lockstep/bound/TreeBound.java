package dev.lockstep.bound;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Model.Unit;
import dev.lockstep.schedule.ModelSet;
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
    private static final String ROUTES = "the chunks' cheapest trees of transfers";

    private static final long MAX_EFFORT = 500 * Effort.MILLISECOND;
    private static final int MIN_ROUNDS = 32;
    private static final int MAX_ROUNDS = 4_096;

    /** Fewer will do where only a whole step more can raise the bound. */
    private static final int MAX_ROUNDS_IN_STEP = 512;

    /** In round k, the busiest resource of the latest trees grows by the exponential of this over the root of k. */
    private static final double LEARNING_RATE = 2;

    /** A floor on a resource's weight relative to the largest, so that multiplying can still make it large again. */
    private static final double MIN_WEIGHT = 1e-4;

    /** Only transfers that cost up to this are rounded down to multiples. */
    private static final int MAX_DIVISOR = 8;

    private static final int EFFORT_PER_STEP = 3;
    private static final int EFFORT_PER_RESOURCE = 60;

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
        Network network = context.network();
        long nodes = network.nodes();
        long terminals = network.terminals();
        long passable = context.storesAndForwards() ? nodes - terminals : nodes;
        long effortPerRound = EFFORT_PER_STEP
                        * (nodes * nodes * (passable + 2)
                                + terminals
                                        * terminals
                                        * terminals
                                        * context.collective().terms().size())
                + (long) EFFORT_PER_RESOURCE * network.channels();
        if (terminals > Arborescences.MAX_VERTICES || effort.left() < MIN_ROUNDS * effortPerRound) {
            return Stream.empty();
        }
        FlowResources resources = FlowResources.ofTrees(context, effort);
        List<? extends TransferDemand> demands = TransferDemand.of(context.collective());
        long share = Math.min(effort.left(), MAX_EFFORT) / demands.size();
        return demands.stream()
                .map(demand -> {
                    Effort part = effort.split(share);
                    Bound bound = new Run(resources, demand, part, effortPerRound).bound();
                    effort.spend(-part.left());
                    return bound;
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
        Bound bound() {
            DualSolution best = evaluate(resources.uniformLengths());
            Bound divided = divided(best.lengths());
            double congestion = Double.POSITIVE_INFINITY;
            for (int rounds = MIN_ROUNDS / 2;
                    rounds < (resources.keepInStep() ? MAX_ROUNDS_IN_STEP : MAX_ROUNDS)
                            && Math.max(best.time(), divided.time()) < upper
                            && !best.meets(congestion)
                            && !effort.exhausted();
                    rounds *= 2) {
                congestion = Math.min(congestion, runRounds(rounds));
                for (double[] lengths : DualSolution.roundings(lengthSums)) {
                    DualSolution rounded = evaluate(lengths);
                    best = rounded.time() > best.time() || !best.isNear(rounded.value())
                            ? best.orBetter(rounded)
                            : best;
                    divided = Bounds.best(List.of(divided, divided(lengths)));
                }
            }
            List<Integer> scarce =
                    resources.certificate(best.lengths(), best.time()).bottleneck();
            return Bounds.best(List.of(
                    new Bound("trees", best.time(), best.explain(context.wording(), ROUTES), scarce, null), divided));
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
            DualSolution solution = new DualSolution(resources, lengths, needed(costs.under(lengths)));
            effort.spend(solution.effort());
            return solution;
        }

        private long needed(double[][] byTransfer) {
            effort.spend(effortPerRound);
            return (long) demand.leastCost(byTransfer, (from, to, count) -> {});
        }

        /**
         * Where a transfer takes all its resources in one step, the transfers of a step cost no more than it offers.
         * That still holds once each cost and the offer are divided by a number and rounded down.
         */
        private Bound divided(double[] lengths) {
            Bound best = new Bound("trees", 0, "");
            long offered = resources.weighted(lengths).width();
            boolean withinAStep =
                    context.model().unit() == Unit.STEP && context.model().switching() != Switching.TDM;
            if (!withinAStep || Arrays.stream(lengths).anyMatch(length -> length > 2)) {
                return best;
            }
            double[][] whole = costs.under(lengths);
            double dearest = Arrays.stream(whole)
                    .flatMapToDouble(Arrays::stream)
                    .filter(Double::isFinite)
                    .max()
                    .orElse(0);
            for (int divisor = 2; divisor <= Math.min(MAX_DIVISOR, Math.min(dearest, (double) offered)); divisor++) {
                int unit = divisor;
                long needed = offered % unit == 0
                        ? 0
                        : needed(Arrays.stream(whole)
                                .map(row -> Arrays.stream(row)
                                        .map(cost -> Math.floor(cost / unit))
                                        .toArray())
                                .toArray(double[][]::new));
                long perStep = offered / unit;
                long steps = (needed + perStep - 1) / perStep;
                if (steps > best.time()) {
                    best = new Bound(
                            "trees",
                            steps,
                            "with lengths on channels and ports that add up to " + Wording.number(offered)
                                    + ", and each transfer counted in whole multiples of " + unit + ", " + ROUTES
                                    + " need " + Wording.number(needed) + " and a step has room for "
                                    + Wording.number(perStep) + ": " + Wording.quotient(needed, perStep));
                }
            }
            return best;
        }
    }
}
