package dev.lockstep.bound;

import dev.lockstep.input.Plural;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Unit;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Where a transfer takes all its resources in one step, the transfers of a step cost no more than the step offers. That
 * still holds once each cost and the offer are divided by a number and rounded down, which sees that three half-duplex
 * links serve only one transfer that needs two.
 */
final class StepRounding {
    private static final int MAX_LENGTH = 2;
    private static final int MAX_DIVISOR = 8;

    private final BoundContext context;
    private final FlowResources resources;
    private final TransferDemand demand;
    private final Effort effort;

    StepRounding(BoundContext context, FlowResources resources, TransferDemand demand, Effort effort) {
        this.context = context;
        this.resources = resources;
        this.demand = demand;
        this.effort = effort;
    }

    /** The best bound over all divisors. There is none for long lengths, whose remainders hardly matter. */
    Optional<Bound> under(double[] lengths) {
        long effortPerDivisor = TransferCosts.effort(context);
        if (context.model().unit() != Unit.STEP
                || context.model().switching() == Switching.TDM
                || Arrays.stream(lengths).anyMatch(length -> length > MAX_LENGTH)
                || effort.left() < effortPerDivisor) {
            return Optional.empty();
        }
        long offered = resources.weighted(lengths).width();
        double[][] costs = new TransferCosts(context, resources).under(lengths);
        double dearest = Arrays.stream(costs)
                .flatMapToDouble(Arrays::stream)
                .filter(Double::isFinite)
                .max()
                .orElse(0);
        return IntStream.rangeClosed(2, (int) Math.min(MAX_DIVISOR, dearest))
                .filter(divisor -> divisor < offered && offered % divisor != 0)
                .takeWhile(unused -> !effort.exhausted())
                .mapToObj(divisor -> {
                    effort.spend(effortPerDivisor);
                    return bound(costs, offered, divisor);
                })
                .max(Comparator.comparingLong(Bound::time));
    }

    private Bound bound(double[][] costs, long offered, int divisor) {
        long needed = (long) demand.leastCost(Arrays.stream(costs)
                .map(row -> Arrays.stream(row)
                        .map(cost -> Math.floor(cost / divisor))
                        .toArray())
                .toArray(double[][]::new));
        long perStep = offered / divisor;
        return new Bound(
                "rounding",
                (needed + perStep - 1) / perStep,
                "with lengths on the scarce channels and ports that add up to " + Wording.number(offered)
                        + ", a step has room for " + Plural.count(perStep, "whole unit") + " of " + divisor
                        + ", and the transfers need " + Wording.number(needed) + ": "
                        + Wording.quotient(needed, perStep));
    }
}
