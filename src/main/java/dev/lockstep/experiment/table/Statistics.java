package dev.lockstep.experiment.table;

import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.BetaDistribution;
import org.apache.commons.math3.special.Erf;

/** The few statistics of the tables. */
final class Statistics {
    static final double LEVEL = 0.05;

    /** A range for a share. */
    record ConfidenceInterval(double low, double high) {}

    private Statistics() {}

    /** The Clopper-Pearson interval at 95%. Commons Math's own refuses none and all, the commonest outcomes here. */
    static ConfidenceInterval successRate(int successes, int trials) {
        int misses = trials - successes;
        return new ConfidenceInterval(
                successes == 0 ? 0 : quantile(successes, misses + 1, LEVEL / 2),
                misses == 0 ? 1 : quantile(successes + 1, misses, 1 - LEVEL / 2));
    }

    /** NaN for no values. Infinite ones count as large, which interpolating percentiles would turn into NaN. */
    static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? Double.NaN : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    /** The Vargha-Delaney effect size: the chance that a value of the first is below one of the second, ties as half. */
    static double chanceBelow(double[] first, double[] second) {
        return DoubleStream.of(first)
                .flatMap(one -> DoubleStream.of(second).map(other -> (1 + Math.signum(other - one)) / 2))
                .average()
                .orElseThrow();
    }

    /**
     * The two-sided p-value by the normal approximation with a continuity correction. Commons Math's own has none, and
     * calls three runs against three significant. Ties only make the test more cautious.
     */
    static double mannWhitney(double[] first, double[] second) {
        return pValue(chanceBelow(first, second), first.length, second.length);
    }

    /** The p-value of samples that do not overlap at all. */
    static double leastP(int first, int second) {
        return pValue(1, first, second);
    }

    /** The smallest samples with which one of so many tests can be significant after Holm's correction. */
    static int leastSampleSize(int tests) {
        return IntStream.iterate(1, size -> size + 1)
                .filter(size -> tests * leastP(size, size) < LEVEL)
                .findFirst()
                .orElseThrow();
    }

    /** Holm's correction of the p-values of a family of tests. */
    static double[] holm(double[] p) {
        List<Integer> order = IntStream.range(0, p.length)
                .boxed()
                .sorted(Comparator.comparingDouble(index -> p[index]))
                .toList();
        double[] corrected = new double[p.length];
        double runningMax = 0;
        for (int rank = 0; rank < p.length; rank++) {
            runningMax = Math.max(runningMax, Math.min(1, (p.length - rank) * p[order.get(rank)]));
            corrected[order.get(rank)] = runningMax;
        }
        return corrected;
    }

    private static double quantile(int alpha, int beta, double share) {
        return new BetaDistribution(null, alpha, beta).inverseCumulativeProbability(share);
    }

    private static double pValue(double chanceBelow, int first, int second) {
        double pairs = (double) first * second;
        double excess = Math.max(0, pairs * Math.abs(chanceBelow - 0.5) - 0.5);
        double deviation = Math.sqrt(pairs * (first + second + 1) / 12);
        return Erf.erfc(excess / deviation / Math.sqrt(2));
    }
}
