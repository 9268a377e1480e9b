package dev.lockstep.workflow.trace;

import java.util.Arrays;
import org.apache.commons.math3.stat.descriptive.StatisticalSummary;

/** Places at which a stretch of a signal comes again, about a period apart but for some pauses. Lengths are in bins. */
final class Repetition {
    /** By how much of the period the gap from one start to the next may differ from it. Any other gap is a pause. */
    static final double TOLERANCE = 0.16;

    private final double[] starts;
    private final double score;
    private final StatisticalSummary gaps;

    /** The starts ascend. The gaps leave out the pauses. */
    Repetition(double[] starts, StatisticalSummary gaps, double score) {
        this.starts = starts;
        this.score = score;
        this.gaps = gaps;
    }

    Repetition shifted(double by) {
        return new Repetition(Arrays.stream(starts).map(start -> start + by).toArray(), gaps, score);
    }

    int count() {
        return starts.length;
    }

    double start(int index) {
        return starts[index];
    }

    /** The next start or, before a pause and after the last start, a period on. */
    double end(int index) {
        double gap = index + 1 < starts.length ? starts[index + 1] - starts[index] : Double.POSITIVE_INFINITY;
        return starts[index] + (gap <= (1 + TOLERANCE) * period() ? gap : period());
    }

    /** The mean gap; NaN without one. */
    double period() {
        return gaps.getMean();
    }

    long gaps() {
        return gaps.getN();
    }

    /** The standard deviation of the gaps, as a share of the period. */
    double spread() {
        return gaps.getStandardDeviation() / period();
    }

    /** The time that it explains: the sum of the gaps, each weighted by the similarity of what came again. */
    double score() {
        return score;
    }

    boolean hasPeriod(double other) {
        return Math.abs(other - period()) <= TOLERANCE * period();
    }

    boolean covers(double position) {
        return position >= starts[0] - period() && position <= starts[starts.length - 1] + period();
    }
}
