package dev.lockstep.workflow.trace;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the shortest period that explains a signal about as well as any. Each octave of periods is searched on its own
 * thread, on the signal smoothed to that scale. Peaks of the short-time autocorrelation at a number of places propose
 * periods, and a {@link RepetitionTracker} finds how far each holds. So a start-up phase does no harm, however heavy.
 */
final class PeriodDetector {
    /** An octave has the lags from this many steps to twice as many. */
    private static final int MIN_LAG = 48;

    /** The finest octave's step, in bins. */
    private static final double MIN_STEP = 0.125;

    /** So many places are spread evenly over the time, and as many over the messages. */
    private static final int PLACES = 32;

    /** Before a peak the autocorrelation must fall below this, as that of a mere trend does not. */
    private static final double TROUGH = 0.2;

    /** A repetition of so many is not tracked again from another place within it. */
    private static final int LONG_REPETITION = 16;

    /** Beyond so many, one more or less at an end is not worth the time. */
    private static final int MAX_TRACKED_AGAIN = 10_000;

    private static final double MIN_SHARE = 0.1;
    private static final double MAX_CHANCE = 0.05;

    /** A shorter period is preferred if it explains this share of what the best does. */
    private static final double NEARLY = 0.85;

    /** A period is tried as a multiple of a shorter one up to this factor. */
    private static final int MAX_MULTIPLE = 16;

    /** Each fraction is tracked from so many recurrences, since a noisy first template may lose it. */
    private static final int FRACTION_PLACES = 8;

    private record Proposal(double start, double period) {}

    private final TrafficSignal signal;

    private PeriodDetector(TrafficSignal signal) {
        this.signal = signal;
    }

    /** Empty if there is no period. Each start lies where the traffic is quietest. */
    static Optional<Repetition> detect(TrafficSignal signal, int threads) {
        PeriodDetector detector = new PeriodDetector(signal);
        List<Double> steps = Stream.iterate(
                        MIN_STEP, step -> 2 * MIN_LAG * step <= 1.1 * signal.span(), step -> 2 * step)
                .toList();
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            List<CompletableFuture<List<Repetition>>> octaves = steps.stream()
                    .map(step -> CompletableFuture.supplyAsync(
                            () -> detector.track(detector.proposals(step), SignalWindow.FINE), pool))
                    .toList();
            return choose(octaves.stream()
                            .flatMap(octave -> octave.join().stream())
                            .filter(detector::isSignificant)
                            .toList())
                    .map(detector::startingAtTheQuietest)
                    .map(detector::fundamental);
        } finally {
            pool.shutdownNow();
        }
    }

    private static Optional<Repetition> choose(List<Repetition> found) {
        double best = found.stream().mapToDouble(Repetition::score).max().orElse(0);
        return found.stream()
                .filter(one -> one.score() >= NEARLY * best)
                .min(Comparator.comparingDouble(Repetition::period))
                .flatMap(shortest -> bestWithPeriod(found, shortest));
    }

    private static Optional<Repetition> bestWithPeriod(List<Repetition> found, Repetition model) {
        return found.stream()
                .filter(one -> model.hasPeriod(one.period()))
                .max(Comparator.comparingDouble(Repetition::score));
    }

    private List<Proposal> proposals(double step) {
        List<Proposal> proposals = new ArrayList<>();
        for (int place = 0; place < PLACES; place++) {
            double share = (place + 0.5) / PLACES;
            for (double middle : new double[] {signal.first() + share * signal.span(), signal.quantile(share)}) {
                double start = middle - MIN_LAG * step / 2;
                SignalWindow window = new SignalWindow(signal, start, step, 3 * MIN_LAG / 2, SignalWindow.FINE);
                SignalWindow later =
                        new SignalWindow(signal, start, step, window.length() + 2 * MIN_LAG + 1, SignalWindow.FINE);
                double[] correlations = new double[2 * MIN_LAG + 2];
                Arrays.setAll(correlations, lag -> window.similarity(later, lag));
                IntStream.rangeClosed(MIN_LAG, 2 * MIN_LAG)
                        .filter(lag -> correlations[lag] >= RepetitionTracker.MATCH
                                && RepetitionTracker.isPeak(correlations, lag))
                        .filter(lag -> Arrays.stream(correlations, 0, lag).anyMatch(before -> before < TROUGH))
                        .forEach(lag -> proposals.add(new Proposal(start, lag * step)));
            }
        }
        return proposals;
    }

    private List<Repetition> track(List<Proposal> proposals, int smoothing) {
        List<Repetition> found = new ArrayList<>();
        for (Proposal proposal : proposals) {
            if (found.stream()
                    .noneMatch(one -> one.count() >= LONG_REPETITION
                            && one.hasPeriod(proposal.period)
                            && one.covers(proposal.start))) {
                found.add(RepetitionTracker.track(signal, proposal.start, proposal.period, smoothing));
            }
        }
        return found;
    }

    /**
     * It must hold for a share of the time or for most of the messages, and be too regular for chance. The estimate of
     * that chance is rough. A random gap lies as near the period as these do with a probability of about three times
     * their spread, and more often if the match is poor. A run that covers a small share had many places and periods to try.
     */
    private boolean isSignificant(Repetition repetition) {
        if (repetition.gaps() < 2) {
            return false;
        }
        double ofTime = Math.min(1, (repetition.gaps() + 1) * repetition.period() / signal.span());
        double ofMessages =
                signal.messages(repetition.start(0), repetition.end(repetition.count() - 1)) / signal.messages();
        double share = ofMessages > 0.5 ? Math.max(ofTime, ofMessages) : ofTime;
        double similarity = repetition.score() / repetition.gaps() / repetition.period();
        double perGap = (3 * repetition.spread() + 0.01) / (similarity * similarity);
        double chance = Math.pow(perGap, (double) repetition.gaps() - 1) * repetition.gaps() / (share * share);
        return share >= MIN_SHARE && chance <= MAX_CHANCE;
    }

    /** Tracks again with the final period, since where a window begins decides whether the first and the last match. */
    private Repetition startingAtTheQuietest(Repetition repetition) {
        int[] sampled = IntStream.range(0, PLACES)
                .map(place -> (int) ((place + 0.5) / PLACES * repetition.count()))
                .distinct()
                .toArray();
        double period = repetition.period();
        double shift = IntStream.range(-MIN_LAG, MIN_LAG)
                .mapToObj(step -> step * period / 2 / MIN_LAG)
                .min(Comparator.comparingDouble(by -> Arrays.stream(sampled)
                        .mapToDouble(i -> trafficAround(repetition, i, by))
                        .sum()))
                .orElseThrow();
        if (repetition.count() > MAX_TRACKED_AGAIN) {
            return repetition.shifted(shift);
        }
        List<Proposal> shifted = Arrays.stream(sampled)
                .mapToObj(i -> new Proposal(repetition.start(i) + shift, period))
                .toList();
        return bestWithPeriod(track(shifted, SignalWindow.FINE), repetition)
                .filter(again -> again.score() >= repetition.score() / 2)
                .orElse(repetition);
    }

    /**
     * Messages that scatter over most of an iteration look alike only at the scale of a multiple of its period. So whole
     * fractions of the period are tracked on a smoother signal, the shortest first.
     */
    private Repetition fundamental(Repetition repetition) {
        for (int parts = (int) Math.min(MAX_MULTIPLE, repetition.period() / (MIN_LAG * MIN_STEP)); parts > 1; parts--) {
            double period = repetition.period() / parts;
            List<Proposal> proposals = IntStream.range(0, FRACTION_PLACES)
                    .mapToObj(place ->
                            new Proposal(repetition.start(place * repetition.count() / FRACTION_PLACES), period))
                    .toList();
            Optional<Repetition> found = track(proposals, SignalWindow.COARSE).stream()
                    .filter(part -> part.hasPeriod(period)
                            && part.score() >= NEARLY * repetition.score()
                            && isSignificant(part))
                    .max(Comparator.comparingDouble(Repetition::score));
            if (found.isPresent()) {
                return found.get();
            }
        }
        return repetition;
    }

    /** Near messages count more, so that the least is in the middle of the longest lull. The stretch wraps round. */
    private double trafficAround(Repetition repetition, int index, double shift) {
        double period = repetition.period();
        double start = repetition.start(index);
        DoubleUnaryOperator within = position -> Math.max(start, Math.min(start + period, position));
        double total = 0;
        for (double reach = period / 2; reach > period / MIN_LAG; reach /= 1.5) {
            for (double middle : new double[] {start + shift, start + shift + period}) {
                total += signal.messages(within.applyAsDouble(middle - reach), within.applyAsDouble(middle + reach))
                        / reach;
            }
        }
        return total;
    }
}
