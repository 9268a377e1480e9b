package dev.lockstep.bound;

import dev.lockstep.schedule.Effort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Linear constraints with whole coefficients on real variables that each lie between 0 and a limit. It looks for a proof
 * that they have no solution: multipliers under which their sum fails wherever the variables lie (Farkas' lemma).
 *
 * <p>The multipliers come from the primal-dual hybrid gradient method with diagonal step sizes. They are rounded and the
 * sum is formed in whole numbers, so a refutation never rests on floating-point error.
 */
final class LinearSystem {
    private static final int ITERATIONS_PER_CHECK = 50;
    private static final int MAX_CHECKS = 32;
    private static final double MAX_MULTIPLIER = 1 << 20;

    /** A solution that misses no constraint by more than this ends the search. */
    private static final double TOLERANCE = 1e-3;

    private static final int EFFORT_PER_TERM = 3;

    /** A sum of terms that is at most its right side, or equal to it. */
    final class Constraint {
        private final boolean equality;
        private final int rightSide;
        private int[] terms = new int[8];
        private int size;

        private Constraint(boolean equality, int rightSide) {
            this.equality = equality;
            this.rightSide = rightSide;
            constraints.add(this);
        }

        Constraint add(int coefficient, int variable) {
            terms = size < terms.length ? terms : Arrays.copyOf(terms, 2 * size);
            terms[size++] = coefficient;
            terms[size++] = variable;
            return this;
        }
    }

    private final List<Constraint> constraints = new ArrayList<>();
    private final List<Integer> limits = new ArrayList<>();

    int variable(int limit) {
        limits.add(limit);
        return limits.size() - 1;
    }

    Constraint atMost(int rightSide) {
        return new Constraint(false, rightSide);
    }

    Constraint exactly(int rightSide) {
        return new Constraint(true, rightSide);
    }

    /** How many constraints add up to a contradiction; empty if there seems to be a solution or the effort runs out. */
    OptionalInt refute(Effort effort) {
        Iteration iteration = new Iteration();
        for (int check = 0; check < MAX_CHECKS && !effort.exhausted(); check++) {
            double[] before = iteration.multipliers.clone();
            for (int i = 0; i < ITERATIONS_PER_CHECK; i++) {
                iteration.advance();
            }

            effort.spend((long) EFFORT_PER_TERM * ITERATIONS_PER_CHECK * iteration.variables.length);
            // Without a solution the multipliers grow along a refutation, so their latest growth is often one already.
            Arrays.setAll(before, row -> iteration.multipliers[row] - before[row]);
            for (double[] candidate : List.of(iteration.multipliers, before)) {
                long[] whole = whole(candidate);
                if (contradicts(whole)) {
                    return OptionalInt.of((int) Arrays.stream(whole)
                            .filter(multiplier -> multiplier != 0)
                            .count());
                }
            }
            if (iteration.violation() < TOLERANCE) {
                break;
            }
        }
        return OptionalInt.empty();
    }

    /** That of an inequality is 0 or more. */
    private long[] whole(double[] multipliers) {
        double max = Arrays.stream(multipliers).map(Math::abs).max().orElse(0);
        long[] whole = new long[multipliers.length];
        for (int row = 0; row < whole.length && max > 0; row++) {
            long rounded = Math.round(multipliers[row] / max * MAX_MULTIPLIER);
            whole[row] = constraints.get(row).equality ? rounded : Math.max(0, rounded);
        }
        return whole;
    }

    /** Whether the least that the weighted left sides can add up to exceeds the weighted right sides. */
    private boolean contradicts(long[] multipliers) {
        long[] byVariable = new long[limits.size()];
        long excess = 0;
        for (int row = 0; row < multipliers.length; row++) {
            Constraint constraint = constraints.get(row);
            excess -= multipliers[row] * constraint.rightSide;
            for (int i = 0; i < constraint.size; i += 2) {
                byVariable[constraint.terms[i + 1]] += multipliers[row] * constraint.terms[i];
            }
        }
        for (int variable = 0; variable < byVariable.length; variable++) {
            excess = Math.addExact(excess, Math.multiplyExact(Math.min(0, byVariable[variable]), limits.get(variable)));
        }
        return excess > 0;
    }

    /** The constraints as compressed rows, with the state of the method. */
    private final class Iteration {
        final int[] firstTerm = new int[constraints.size() + 1];
        final int[] variables;
        final double[] coefficients;
        final double[] multipliers = new double[constraints.size()];
        private final double[] rightSides = constraints.stream()
                .mapToDouble(constraint -> constraint.rightSide)
                .toArray();
        private final double[] floors = constraints.stream()
                .mapToDouble(constraint -> constraint.equality ? Double.NEGATIVE_INFINITY : 0)
                .toArray();
        private final double[] rowSteps = new double[multipliers.length];
        private final double[] ceilings =
                limits.stream().mapToDouble(Integer::doubleValue).toArray();
        private final double[] values = new double[ceilings.length];
        private final double[] extrapolated = new double[ceilings.length];
        private final double[] gradient = new double[ceilings.length];
        private final double[] columnSteps = new double[ceilings.length];

        Iteration() {
            variables = new int
                    [constraints.stream()
                            .mapToInt(constraint -> constraint.size / 2)
                            .sum()];
            coefficients = new double[variables.length];
            for (int row = 0, term = 0; row < multipliers.length; row++) {
                Constraint constraint = constraints.get(row);
                for (int i = 0; i < constraint.size; i += 2, term++) {
                    coefficients[term] = constraint.terms[i];
                    variables[term] = constraint.terms[i + 1];
                    rowSteps[row] += Math.abs(coefficients[term]);
                    columnSteps[variables[term]] += Math.abs(coefficients[term]);
                }
                firstTerm[row + 1] = term;
            }
            Arrays.setAll(rowSteps, row -> 1 / Math.max(1, rowSteps[row]));
            Arrays.setAll(columnSteps, variable -> 1 / Math.max(1, columnSteps[variable]));
        }

        void advance() {
            for (int row = 0; row < multipliers.length; row++) {
                double raised = multipliers[row] + rowSteps[row] * excess(row, extrapolated);
                double multiplier = raised < floors[row] ? floors[row] : raised;
                multipliers[row] = multiplier;
                for (int term = firstTerm[row]; multiplier != 0 && term < firstTerm[row + 1]; term++) {
                    gradient[variables[term]] += multiplier * coefficients[term];
                }
            }
            for (int variable = 0; variable < values.length; variable++) {
                double moved = values[variable] - columnSteps[variable] * gradient[variable];
                double value = moved < 0 ? 0 : moved > ceilings[variable] ? ceilings[variable] : moved;
                extrapolated[variable] = 2 * value - values[variable];
                values[variable] = value;
                gradient[variable] = 0;
            }
        }

        double violation() {
            return IntStream.range(0, multipliers.length)
                    .mapToDouble(row -> floors[row] == 0 ? excess(row, values) : Math.abs(excess(row, values)))
                    .max()
                    .orElse(0);
        }

        private double excess(int row, double[] point) {
            double sum = -rightSides[row];
            for (int term = firstTerm[row]; term < firstTerm[row + 1]; term++) {
                sum += coefficients[term] * point[variables[term]];
            }
            return sum;
        }
    }
}
