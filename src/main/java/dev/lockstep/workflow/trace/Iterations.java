package dev.lockstep.workflow.trace;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * The iterations of an application. A repetition finds the beat of its traffic, but beats that look alike may differ in
 * turn, as where every second exchange is larger. An iteration is the fewest beats after which they come round again.
 */
final class Iterations {
    private static final int MAX_BEATS = 1_024;
    private static final int COMPARED_PAIRS = 256;

    /** Beats differ in turn if neighbours are this far apart, and those an iteration apart are that many times nearer. */
    private static final double MIN_DIFFERENCE = 0.08;

    private static final int CONTRAST = 5;

    /** A first or last iteration that is this far from the typical one belongs to the start-up or the shutdown. */
    private static final double ATYPICAL = 0.5;

    /** The parts of a signature: the signal's components, the bytes and the length. */
    private static final int BYTES = TrafficSignal.COMPONENTS;

    private static final int LENGTH = BYTES + 1;

    /** Some parts of a signature, from one up to another, that are compared together. */
    private record Measure(int from, int to) {
        /** The distance of two signatures, as a share of the greater. */
        double distance(double[] one, double[] other) {
            double[] ours = Arrays.copyOfRange(one, from, to);
            double[] theirs = Arrays.copyOfRange(other, from, to);
            double greater = Math.max(MathArrays.safeNorm(ours), MathArrays.safeNorm(theirs));
            return greater == 0 ? 0 : MathArrays.distance(ours, theirs) / greater;
        }
    }

    private static final Measure MESSAGES = new Measure(0, 1);
    private static final Measure VOLUME = new Measure(BYTES, LENGTH);
    private static final List<Measure> MEASURES =
            List.of(MESSAGES, new Measure(1, BYTES), VOLUME, new Measure(LENGTH, LENGTH + 1));

    private final TrafficSignal signal;
    private final Repetition beats;
    private final int beatsEach;
    private final int typical;
    private int firstBeat;
    private int count;

    Iterations(TrafficSignal signal, Repetition beats) {
        this.signal = signal;
        this.beats = beats;
        int compared = Math.min(beats.count(), MAX_BEATS + COMPARED_PAIRS);
        List<double[]> middle = IntStream.range(0, compared)
                .map(beat -> beat + (beats.count() - compared) / 2)
                .mapToObj(beat -> signature(beats.start(beat), beats.end(beat)))
                .toList();
        beatsEach = MEASURES.stream()
                .mapToInt(measure -> beatsUntilAlike(measure, middle))
                .max()
                .orElseThrow();
        count = beats.count() / beatsEach;
        double[] median = medianSignature();
        if (count > 3 && isAtypical(count - 1, median)) {
            count--;
        }
        if (count > 3 && isAtypical(0, median)) {
            firstBeat += beatsEach;
            count--;
        }
        typical = sampled()
                .boxed()
                .sorted(Comparator.comparingDouble(iteration -> distance(signature(iteration), median)))
                .limit(1 + Math.min(count, COMPARED_PAIRS) / 16)
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    int count() {
        return count;
    }

    /** In bins. */
    double period() {
        return beatsEach * beats.period();
    }

    double start(int iteration) {
        return beats.start(firstBeat + iteration * beatsEach);
    }

    double end(int iteration) {
        return beats.end(firstBeat + (iteration + 1) * beatsEach - 1);
    }

    /** Of the sixteenth that are nearest to the median in messages, ranks, bytes and length, the first: it is soonest read again. */
    int typical() {
        return typical;
    }

    /** Beats of only a few bins cannot be told apart by their lengths, nor cut apart cleanly. */
    private int beatsUntilAlike(Measure measure, List<double[]> signatures) {
        double neighbours = usualDistance(measure, signatures, 1);
        return neighbours < MIN_DIFFERENCE + 1 / beats.period()
                ? 1
                : IntStream.rangeClosed(2, Math.min(MAX_BEATS, beats.count() / 3))
                        .filter(lag -> CONTRAST * usualDistance(measure, signatures, lag) < neighbours)
                        .findFirst()
                        .orElse(1);
    }

    /** The mean over the nearest two thirds of the pairs that are a lag apart. */
    private static double usualDistance(Measure measure, List<double[]> signatures, int lag) {
        int pairs = Math.min(COMPARED_PAIRS, signatures.size() - lag);
        return IntStream.range(0, pairs)
                .mapToDouble(i -> measure.distance(signatures.get(i), signatures.get(i + lag)))
                .sorted()
                .limit((2L * pairs + 2) / 3)
                .average()
                .orElse(0);
    }

    /** All iterations or, of very many, a seeded sample. */
    private IntStream sampled() {
        return count <= COMPARED_PAIRS
                ? IntStream.range(0, count)
                : new SplittableRandom(1).ints(COMPARED_PAIRS, 0, count);
    }

    private double[] medianSignature() {
        List<double[]> signatures = sampled().mapToObj(this::signature).toList();
        return IntStream.rangeClosed(0, LENGTH)
                .mapToDouble(part -> StatUtils.percentile(
                        signatures.stream().mapToDouble(one -> one[part]).toArray(), 50))
                .toArray();
    }

    private boolean isAtypical(int iteration, double[] median) {
        return Stream.of(MESSAGES, VOLUME)
                .anyMatch(measure -> measure.distance(signature(iteration), median) > ATYPICAL);
    }

    private static double distance(double[] one, double[] other) {
        return MEASURES.stream()
                .mapToDouble(measure -> measure.distance(one, other))
                .sum();
    }

    private double[] signature(int iteration) {
        return signature(start(iteration), end(iteration));
    }

    private double[] signature(double from, double to) {
        double[] signature = Arrays.copyOf(signal.between(from, to), LENGTH + 1);
        signature[BYTES] = signal.bytes(from, to);
        signature[LENGTH] = to - from;
        return signature;
    }
}
