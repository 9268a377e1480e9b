package dev.lockstep.workflow.trace;

import dev.lockstep.format.OutputFile;
import dev.lockstep.format.trace.ParaverHeader;
import dev.lockstep.format.trace.ParaverReader;
import dev.lockstep.format.trace.RecordBlock;
import dev.lockstep.input.Plural;
import dev.lockstep.report.LoadCurve;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a Paraver trace shows of an application's iterations. Memory does not grow with the trace's length. */
public final class TraceAnalysis {
    private static final int BINS = 1 << 22;

    /** In bins. Below this, half the period would not have been found. */
    private static final int MIN_CERTAIN_PERIOD = 12;

    /** A stretch of the trace, in seconds. */
    public record Interval(double start, double end) {}

    /**
     * The periodic part of a trace.
     *
     * @param period the mean length of an iteration in seconds, pauses left out
     * @param typicalNumber which iteration is the typical one, from 1
     */
    public record Periodicity(
            double period,
            int iterations,
            Interval region,
            int typicalNumber,
            Interval typical,
            IterationTraffic traffic) {}

    private final Path file;
    private final ParaverHeader header;
    private final TrafficSignal signal;
    private final @Nullable Iterations iterations;
    private final @Nullable Periodicity periodicity;
    private long collectiveCalls;

    public TraceAnalysis(Path file, ParaverReader reader, int threads, Consumer<String> notes) {
        this.file = file;
        header = reader.header();
        signal = new TrafficSignal(header.duration(), BINS);
        reader.readAll(this::add, notes);
        signal.accumulate();
        iterations = PeriodDetector.detect(signal, threads)
                .map(beats -> new Iterations(signal, beats))
                .orElse(null);
        periodicity = iterations == null ? null : cutOut(reader, iterations);
        if (iterations != null && iterations.period() < MIN_CERTAIN_PERIOD) {
            notes.accept(
                    "the period is near the shortest that a trace of this length can show, so it may span several iterations: cut a shorter trace");
        }
        IterationTraffic traffic = periodicity == null ? null : periodicity.traffic;
        if (collectiveCalls > 0) {
            notes.accept(file + " records " + Plural.count(collectiveCalls, "collective call")
                    + ", counted once a rank, only as events"
                    + (traffic == null
                            ? ""
                            : "; the typical iteration has " + traffic.collectiveCalls()
                                    + ", and its traffic leaves them out"));
        }
        if (traffic != null && traffic.messagesToSelf() > 0) {
            notes.accept("the typical iteration's traffic leaves out "
                    + Plural.count(traffic.messagesToSelf(), "message") + " from a rank to itself");
        }
    }

    /** As in {@code 0.457 s} or {@code 12.5 ms}, to four digits. */
    public static String formatSeconds(double seconds) {
        int power = seconds >= 0.1 || seconds == 0 ? 0 : seconds >= 1e-3 ? 1 : 2;
        BigDecimal figure =
                BigDecimal.valueOf(seconds).movePointRight(3 * power).round(new MathContext(4));
        return figure.stripTrailingZeros().toPlainString() + " "
                + List.of("s", "ms", "us").get(power);
    }

    /** Applications after the last one that communicates do not count. */
    public int ranks() {
        return header.ranksThrough(signal.highestRank());
    }

    /** In seconds. */
    public double duration() {
        return header.seconds((double) header.duration());
    }

    public long messages() {
        return signal.messages();
    }

    public long collectiveCalls() {
        return collectiveCalls;
    }

    /** Null if the trace has no period. */
    public @Nullable Periodicity periodicity() {
        return periodicity;
    }

    /** Writes the typical iteration as CSV, or a plot, as the name says. Returns false if there is no such iteration. */
    public boolean write(Path output) {
        if (!LoadCurve.isTable(output)) {
            String found = periodicity == null
                    ? "no period"
                    : Plural.count(periodicity.iterations, "iteration") + " of " + formatSeconds(periodicity.period);
            new SignalPlot(file.getFileName() + ": " + found, signal, header, iterations).write(output);
        } else if (periodicity != null) {
            OutputFile.write(output, periodicity.traffic::write);
        } else {
            return false;
        }
        return true;
    }

    private void add(RecordBlock block) {
        block.forEachMessage(signal::add);
        collectiveCalls += block.collectiveCalls().count();
    }

    private Periodicity cutOut(ParaverReader reader, Iterations found) {
        int typical = found.typical();
        return new Periodicity(
                header.seconds(signal.ticks(found.period())),
                found.count(),
                interval(found.start(0), found.end(found.count() - 1)),
                typical + 1,
                interval(found.start(typical), found.end(typical)),
                new IterationTraffic(
                        reader,
                        ranks(),
                        Math.round(signal.ticks(found.start(typical))),
                        Math.round(signal.ticks(found.end(typical)))));
    }

    private Interval interval(double from, double to) {
        return new Interval(
                header.seconds(Math.rint(Math.max(0, signal.ticks(from)))),
                Math.min(duration(), header.seconds(Math.rint(signal.ticks(to)))));
    }
}
