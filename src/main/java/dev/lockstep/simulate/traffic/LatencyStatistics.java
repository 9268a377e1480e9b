package dev.lockstep.simulate.traffic;

import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * The latencies of the packets that were created in a window of cycles. Packets close in time meet the same queues, so
 * the confidence interval comes from the means of batches of the window, which are nearly independent.
 */
final class LatencyStatistics {
    private static final int BATCHES = 20;
    private static final double CONFIDENCE = 0.95;

    private final long begin;
    private final long end;
    private final double[] sums = new double[BATCHES];
    private final long[] counts = new long[BATCHES];
    private long packets;
    private double total;
    private double zeroLoadTotal;
    private double queueingTotal;

    LatencyStatistics(long begin, long end) {
        this.begin = begin;
        this.end = end;
    }

    long end() {
        return end;
    }

    /** Ignores a packet from before the window. */
    void add(long created, long latency, long queueing, long zeroLoadLatency) {
        if (created >= begin) {
            int batch = (int) ((created - begin) * BATCHES / (end - begin));
            sums[batch] += latency;
            counts[batch]++;
            packets++;
            total += latency;
            queueingTotal += queueing;
            zeroLoadTotal += zeroLoadLatency;
        }
    }

    long packets() {
        return packets;
    }

    /** NaN without a packet. */
    double mean() {
        return total / packets;
    }

    /** The part of the mean that passes before the head leaves its terminal. */
    double queueingMean() {
        return queueingTotal / packets;
    }

    /** What the same packets would take, each alone in the network. */
    double zeroLoadMean() {
        return zeroLoadTotal / packets;
    }

    /** Half the width of the confidence interval of the mean, or NaN if fewer than two batches have a packet. */
    double margin() {
        SummaryStatistics means = new SummaryStatistics();
        for (int batch = 0; batch < BATCHES; batch++) {
            if (counts[batch] > 0) {
                means.addValue(sums[batch] / counts[batch]);
            }
        }
        double batches = (double) means.getN();
        if (batches < 2) {
            return Double.NaN;
        }
        double quantile = new TDistribution(batches - 1).inverseCumulativeProbability((1 + CONFIDENCE) / 2);
        return quantile * means.getStandardDeviation() / Math.sqrt(batches);
    }
}
