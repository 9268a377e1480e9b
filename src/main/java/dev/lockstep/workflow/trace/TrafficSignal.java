package dev.lockstep.workflow.trace;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * A trace's messages as a signal over equal bins of time. Component 0 counts the messages. Each other one adds 1 or -1
 * for a message, by a hash of its two ranks, so that equal numbers of messages between other ranks look different
 * (feature hashing). Running sums make any stretch cost O(1), at any scale. Positions are in bins, and need not be whole.
 */
final class TrafficSignal {
    static final int COMPONENTS = 5;

    /** The hashed components together weigh as much as the count, for one message. */
    private static final double HASH_WEIGHT = 1 / Math.sqrt(COMPONENTS - 1);

    private final int bins;
    private final long ticksPerBin;

    /** Entry b + 1 is for bin b and, after {@link #accumulate}, all before it. An int may wrap, as only differences count. */
    private final int[][] sums;

    private final double[] bytes;
    private long messages;
    private long firstTime = Long.MAX_VALUE;
    private long lastTime;
    private int highestRank;

    TrafficSignal(long duration, int maxBins) {
        ticksPerBin = duration / maxBins + 1;
        bins = (int) (duration / ticksPerBin) + 1;
        sums = new int[COMPONENTS][bins + 1];
        bytes = new double[bins + 1];
    }

    /** A message after the end counts for the last bin. */
    void add(long time, int sender, int receiver, long size) {
        int entry = (int) Math.min(bins, time / ticksPerBin + 1);
        long hash = new SplittableRandom((long) sender << Integer.SIZE | receiver).nextLong();
        sums[0][entry]++;
        for (int component = 1; component < COMPONENTS; component++) {
            sums[component][entry] += (int) (hash >>> component & 1) * 2 - 1;
        }
        bytes[entry] += size;
        messages++;
        firstTime = Math.min(firstTime, time);
        lastTime = Math.max(lastTime, time);
        highestRank = Math.max(highestRank, Math.max(sender, receiver));
    }

    /** Ends the adding. */
    void accumulate() {
        for (int entry = 1; entry <= bins; entry++) {
            for (int[] sum : sums) {
                sum[entry] += sum[entry - 1];
            }
            bytes[entry] += bytes[entry - 1];
        }
    }

    long messages() {
        return messages;
    }

    int highestRank() {
        return highestRank;
    }

    int bins() {
        return bins;
    }

    /** The position of the first message. */
    double first() {
        return (double) firstTime / ticksPerBin;
    }

    /** The bins from the first message to the last. */
    double span() {
        return messages == 0 ? 0 : (double) (lastTime - firstTime) / ticksPerBin;
    }

    double ticks(double position) {
        return position * ticksPerBin;
    }

    /** The messages between two positions. */
    double messages(double from, double to) {
        return between(from, to)[0];
    }

    /** By component: its weighted sum between two positions. */
    double[] between(double from, double to) {
        return Arrays.stream(runningSums(from, to - from, 2))
                .mapToDouble(sum -> sum[1] - sum[0])
                .toArray();
    }

    /**
     * By component and step: the weighted sum up to there, less a constant. A bin's messages count as spread evenly over it.
     */
    double[][] runningSums(double start, double step, int steps) {
        double[][] running = new double[COMPONENTS][steps];
        int first = bin(start);
        for (int i = 0; i < steps; i++) {
            int bin = bin(start + i * step);
            double part = part(start + i * step, bin);
            for (int component = 0; component < COMPONENTS; component++) {
                int[] sum = sums[component];
                running[component][i] = (component == 0 ? 1 : HASH_WEIGHT)
                        * ((sum[bin] - sum[first]) + part * (sum[bin + 1] - sum[bin]));
            }
        }
        return running;
    }

    double bytes(double from, double to) {
        return bytesBefore(to) - bytesBefore(from);
    }

    /** The bin by which a share of the messages has been sent. */
    int quantile(double share) {
        int low = 0;
        for (int high = bins - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (sums[0][middle + 1] > share * messages) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    private double bytesBefore(double position) {
        int bin = bin(position);
        return bytes[bin] + part(position, bin) * (bytes[bin + 1] - bytes[bin]);
    }

    private int bin(double position) {
        return Math.max(0, Math.min(bins - 1, (int) position));
    }

    private static double part(double position, int bin) {
        return position < bin ? 0 : position > bin + 1 ? 1 : position - bin;
    }
}
