package dev.lockstep.workflow.trace;

import dev.lockstep.format.trace.ParaverHeader;
import dev.lockstep.report.Plot;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A trace's messages over time, with its iterations marked. Of very many, only those round the typical one are shown. */
final class SignalPlot {
    private static final int COLUMNS = 600;
    private static final int MAX_PERIODS_SHOWN = 60;
    private static final int PERIODS_IN_DETAIL = 20;

    private final TrafficSignal signal;
    private final ParaverHeader header;
    private final double from;
    private final double to;

    private final Plot plot;

    SignalPlot(String title, TrafficSignal signal, ParaverHeader header, @Nullable Iterations iterations) {
        this.signal = signal;
        this.header = header;
        double middle = signal.bins() / 2.0;
        double reach = middle;
        if (iterations != null && signal.bins() > MAX_PERIODS_SHOWN * iterations.period()) {
            middle = iterations.start(iterations.typical()) + iterations.period() / 2;
            reach = PERIODS_IN_DETAIL * iterations.period() / 2;
        }
        from = Math.max(0, middle - reach);
        to = Math.min(signal.bins(), middle + reach);
        double[] edges = IntStream.rangeClosed(0, COLUMNS)
                .mapToDouble(edge -> from + edge * (to - from) / COLUMNS)
                .toArray();
        double[] counts = new double[COLUMNS];
        Arrays.setAll(counts, column -> signal.messages(edges[column], edges[column + 1]));
        plot = new Plot(
                title,
                to - from < signal.bins() ? "Time (s), around the typical iteration" : "Time (s)",
                "Messages in " + TraceAnalysis.formatSeconds(seconds(edges[1] - from)));
        plot.line(
                "messages",
                seconds(IntStream.range(0, 2 * COLUMNS).mapToDouble(corner -> edges[(corner + 1) / 2])),
                IntStream.range(0, 2 * COLUMNS)
                        .mapToDouble(corner -> counts[corner / 2])
                        .toArray());
        if (iterations != null) {
            double height = Arrays.stream(counts).max().orElse(0);
            frame("iterations", iterations, IntStream.range(0, iterations.count()), 1.05 * height);
            frame("typical iteration", iterations, IntStream.of(iterations.typical()), 1.1 * height);
        }
    }

    void write(Path file) {
        plot.write(file);
    }

    /** One line that goes up, across and down again for each iteration in view. */
    private void frame(String name, Iterations iterations, IntStream marked, double height) {
        double[] corners = seconds(marked.filter(one -> iterations.end(one) > from && iterations.start(one) < to)
                .mapToObj(one -> DoubleStream.of(
                        iterations.start(one), iterations.start(one), iterations.end(one), iterations.end(one)))
                .flatMapToDouble(Function.identity())
                .map(position -> Math.max(from, Math.min(to, position))));
        plot.line(
                name,
                corners,
                IntStream.range(0, corners.length)
                        .mapToDouble(i -> i % 4 == 0 || i % 4 == 3 ? 0 : height)
                        .toArray());
    }

    private double[] seconds(DoubleStream positions) {
        return positions.map(this::seconds).toArray();
    }

    private double seconds(double position) {
        return header.seconds(signal.ticks(position));
    }
}
