package dev.lockstep.bound.exact;

import dev.lockstep.input.Plural;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Where a private chunk crosses the network in one step, some step of a schedule holds at least the mean number of
 * chunks. Whether any step can is a small formula, and it settles cases in which the whole schedule would be a pigeonhole
 * formula.
 */
final class FullestStep {
    private FullestStep() {}

    /** A bound above so many steps, if the solver shows within the effort that no step can be full enough. */
    static Optional<Bound> refute(Problem problem, int steps, Effort effort) {
        if (steps < 2
                || problem.collective().payload() != Payload.PRIVATE
                || !StepRules.of(problem).crossesInOneStep()) {
            return Optional.empty();
        }
        Formula formula = new Formula(effort);
        NetworkCapacities capacities = new NetworkCapacities(problem, 1, formula);
        List<Integer> absent = new ArrayList<>();
        try {
            problem.collective().forEachPair((sender, receiver, pieces) -> {
                int previous = Formula.TRUE;
                for (int piece = 0; piece < pieces; piece++) {
                    TransferVariables leg = new TransferVariables(
                            capacities,
                            receiver,
                            capacities.hopsInto(receiver),
                            (node, step) -> node == sender ? Formula.TRUE : Formula.FALSE,
                            step -> true);
                    formula.require(-leg.arrival(0), previous);
                    previous = leg.arrival(0);
                    absent.add(-previous);
                }
            });
            capacities.limit();
            int mean = (absent.size() + steps - 1) / steps;
            formula.atMost(absent.size() - mean, absent);
            if (formula.solve(effort)) {
                return Optional.empty();
            }
            int proven = (absent.size() + mean - 2) / (mean - 1);
            return Optional.of(new Bound(
                    Bound.EXHAUSTIVE,
                    proven,
                    "a SAT solver covered every way to fill a step and found none with " + mean + " of the "
                            + Plural.count(absent.size(), problem.collective().pieceName())
                            + ", so they take " + Plural.count(proven, "step")));
        } catch (Formula.OutOfEffort stopped) {
            return Optional.empty();
        }
    }
}
