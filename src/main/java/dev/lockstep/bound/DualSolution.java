package dev.lockstep.bound;

import dev.lockstep.bound.capacity.Bottleneck;
import dev.lockstep.bound.capacity.CriticalSet;
import dev.lockstep.schedule.Effort;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Whole lengths on the {@link FlowResources}, the total length that the chunks need under them, and what that proves. */
final class DualSolution {

    /**
     * The values tried for the longest length when rounding. With the last, the sums of the largest problem stay below
     * 2^50, and so exact.
     */
    private static final int[] SCALES = {1, 2, 6, 12, 60, 360, 2_520, 27_720, 360_360};

    /** The share of their value that lengths may lose by rounding, if the time stays the same. */
    private static final double ROUNDING_LOSS = 0.001;

    /** A fraction of a step that is not worth another round. */
    private static final double STEP_TOLERANCE = 0.002;

    /** The same as a share of the whole, where the resources differ. */
    private static final double TOLERANCE = 2e-5;

    private static final int EFFORT_PER_KIND = 1_500;

    private final FlowResources resources;
    private final double[] lengths;
    private final CriticalSet critical;
    private final double value;

    DualSolution(FlowResources resources, double[] lengths, long needed) {
        this.resources = resources;
        this.lengths = lengths;
        critical = CriticalSet.of(needed, resources.weighted(lengths));
        value = needed
                / IntStream.range(0, lengths.length)
                        .mapToDouble(resource -> lengths[resource] * resources.width(resource))
                        .sum();
    }

    /** Real lengths as whole numbers, at the largest scale. */
    static double[] whole(double[] lengths) {
        return rounded(lengths, SCALES[SCALES.length - 1]);
    }

    /** Real lengths as whole numbers, at every scale from the smallest. */
    static List<double[]> roundings(double[] lengths) {
        return Arrays.stream(SCALES).mapToObj(scale -> rounded(lengths, scale)).toList();
    }

    private static double[] rounded(double[] lengths, int scale) {
        double maxLength = Arrays.stream(lengths).max().orElseThrow();
        return Arrays.stream(lengths)
                .map(length -> Math.rint(length / maxLength * scale))
                .toArray();
    }

    /** What finding its time has cost. */
    long effort() {
        return (long) EFFORT_PER_KIND * critical.bottleneck().kinds().size();
    }

    double[] lengths() {
        return lengths;
    }

    long time() {
        return critical.time();
    }

    /** The load that some resource must bear for each unit of its {@link FlowResources#width}. */
    double value() {
        return value;
    }

    DualSolution orBetter(DualSolution other) {
        return other.time() > time() || (other.time() == time() && other.value > value) ? other : this;
    }

    boolean isNear(double congestion) {
        return value >= congestion * (1 - ROUNDING_LOSS);
    }

    /** Whether no lengths prove a noticeably longer time, given the congestion of some way to route the chunks. */
    boolean meets(double congestion) {
        return resources.keepInStep()
                ? Math.ceil(value - 1e-9) >= congestion - STEP_TOLERANCE
                : value >= congestion * (1 - TOLERANCE);
    }

    /** The smallest multiples of these lengths, rounded, that are as good or nearly. They are often better. */
    DualSolution simplified(Function<double[], DualSolution> evaluate, Effort effort) {
        double maxLength = Arrays.stream(lengths).max().orElseThrow();
        for (int i = 0; SCALES[i] < maxLength && !effort.exhausted(); i++) {
            DualSolution rounded = evaluate.apply(rounded(lengths, SCALES[i]));
            if (rounded.time() >= time() && rounded.isNear(value)) {
                return rounded;
            }
        }
        return this;
    }

    /** The arithmetic, for routes such as "the chunks' shortest paths". */
    String explain(Wording wording, String routes) {
        Bottleneck offered = critical.bottleneck();
        String names = offered.ports() == 0
                ? wording.resourceName()
                : offered.ports() == offered.width() ? "port" : wording.resourceName() + " and port";
        return "with " + names + " lengths of up to "
                + Wording.number((long) Arrays.stream(lengths).max().orElseThrow())
                + ", " + routes + " add up to " + wording.volume(critical.chunks()) + " and the "
                + (offered.ports() == 0 ? names + "s" : "resources") + " to "
                + Wording.number(offered.width()) + wording.arithmetic(critical);
    }
}
