package dev.lockstep.workflow.trace;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * Follows a stretch of a signal forwards and backwards, for as long as it comes again. Each recurrence is found by
 * cross-correlation near where the last one predicts it, so iterations of unequal length do not add up to a drift. The
 * template and the period are running means. A run of recurrences earns the right to look further, across a pause.
 */
final class RepetitionTracker {
    /** The least similarity of a recurrence. */
    static final double MATCH = 0.6;

    /** A peak this high, where one is expected, ends the search for a higher one. */
    private static final double CLEAR_MATCH = 0.9;

    private static final int STEPS_PER_PERIOD = 64;
    private static final int REACH = (int) (Repetition.TOLERANCE * STEPS_PER_PERIOD);
    private static final int MEMORY = 12;
    private static final int GAPS_PER_PAUSE = 3;
    private static final int MAX_PAUSE_PERIODS = 4;

    private record Match(double start, double similarity, SignalWindow window, int offset) {}

    private final TrafficSignal signal;
    private final double step;
    private final int smoothing;
    private final SignalWindow template;
    private final DoubleStream.Builder starts = DoubleStream.builder();
    private final SummaryStatistics gaps = new SummaryStatistics();
    private double period;
    private double score;
    private int matches = 1;

    private RepetitionTracker(TrafficSignal signal, double start, double period, int smoothing) {
        this.smoothing = smoothing;
        this.signal = signal;
        this.period = period;
        step = period / STEPS_PER_PERIOD;
        template = new SignalWindow(signal, start, step, STEPS_PER_PERIOD, smoothing);
    }

    /** Follows the stretch of a period's length from a start, in samples that each sum so many steps. */
    static Repetition track(TrafficSignal signal, double start, double period, int smoothing) {
        RepetitionTracker tracker = new RepetitionTracker(signal, start, period, smoothing);
        tracker.starts.add(start);
        int credit = tracker.follow(start, 1, 0);
        tracker.period = period;
        tracker.follow(start, -1, credit);
        return new Repetition(tracker.starts.build().sorted().toArray(), tracker.gaps.getSummary(), tracker.score);
    }

    /** The credit counts the recent gaps that have not paid for a pause. Returns the most that it has been. */
    private int follow(double start, int direction, int initialCredit) {
        int credit = initialCredit;
        int most = credit;
        boolean resumed = false;
        for (double position = start; ; ) {
            Match match = bestNear(position + direction * period);
            if (match.similarity >= MATCH) {
                if (resumed) {
                    starts.add(position);
                }
                accept(match, Math.abs(match.start - position));
                credit = Math.min(MEMORY, credit + 1);
                most = Math.max(most, credit);
                resumed = false;
            } else {
                credit -= GAPS_PER_PAUSE;
                match = credit < 0 ? null : afterPause(position, direction);
                if (match == null) {
                    return most;
                }
                resumed = true;
            }
            position = match.start;
        }
    }

    private void accept(Match match, double gap) {
        double share = 1.0 / Math.min(MEMORY, ++matches);
        if (matches <= STEPS_PER_PERIOD || matches % MEMORY == 0) {
            template.blend(match.window, match.offset, share);
        }
        period += share * (gap - period);
        period = Math.max(0.7 * STEPS_PER_PERIOD * step, Math.min(1.4 * STEPS_PER_PERIOD * step, period));
        starts.add(match.start);
        gaps.addValue(gap);
        score += gap * match.similarity;
    }

    /** The best peak of the correlation within the tolerance. The flank of a peak outside it does not count. */
    private Match bestNear(double expected) {
        Match near = bestWithin(expected, 1);
        return near.similarity >= CLEAR_MATCH ? near : bestWithin(expected, REACH);
    }

    private Match bestWithin(double expected, int reach) {
        double first = expected - (reach + 1) * step;
        SignalWindow window = new SignalWindow(signal, first, step, template.length() + 2 * reach + 2, smoothing);
        double[] similarities = new double[2 * reach + 3];
        Arrays.setAll(similarities, offset -> template.similarity(window, offset));
        int best = 0;
        for (int offset = 1; offset < similarities.length - 1; offset++) {
            if (isPeak(similarities, offset) && (best == 0 || similarities[offset] > similarities[best])) {
                best = offset;
            }
        }
        return new Match(first + best * step, best == 0 ? 0 : similarities[best], window, best);
    }

    /** The nearest recurrence from half a period on. */
    private @Nullable Match afterPause(double position, int direction) {
        for (double distance = period / 2 + REACH * step;
                distance < MAX_PAUSE_PERIODS * period;
                distance += 2 * REACH * step) {
            Match match = bestWithin(position + direction * distance, REACH);
            if (match.similarity >= MATCH) {
                return match;
            }
        }
        return null;
    }

    static boolean isPeak(double[] values, int index) {
        return values[index] > values[index - 1] && values[index] >= values[index + 1];
    }
}
