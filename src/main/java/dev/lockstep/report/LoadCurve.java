package dev.lockstep.report;

import dev.lockstep.format.Csv;
import dev.lockstep.format.OutputFile;
import dev.lockstep.input.InputException;
import dev.lockstep.simulate.traffic.TrafficMeasurement;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Latency against offered load, as a table or a plot. */
public record LoadCurve(String title, List<TrafficMeasurement> points) {
    /** Refuses a file whose name gives no format that {@link #write} knows. */
    public static void requireFormat(Path file) {
        if (!isTable(file) && !Plot.hasFormat(file)) {
            throw new InputException("the name " + file + " gives no format: end it in .csv for a table,"
                    + " or in .svg, .png or .pdf for a plot");
        }
    }

    /** The figures of one run by their names in JSON and CSV. One that is unknown is null. */
    public static Map<String, Object> fields(TrafficMeasurement point) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("offered", point.offered());
        fields.put("accepted", point.accepted());
        fields.put("saturated", point.saturated());
        fields.put("latency", known(point.latency()));
        fields.put("latencyLow", known(point.latency() - point.margin()));
        fields.put("latencyHigh", known(point.latency() + point.margin()));
        fields.put("zeroLoadLatency", known(point.zeroLoadLatency()));
        fields.put("packets", point.packets());
        fields.put("cycles", point.cycles());
        fields.put("flitHops", point.flitHops());
        fields.put("deadlock", point.deadlocked());
        fields.put("queueing", known(point.queueing()));
        fields.put("networkLatency", known(point.networkLatency()));
        fields.put(
                "maxChannelLoad",
                IntStream.range(0, point.channelFlits().size())
                        .mapToDouble(point::load)
                        .max()
                        .orElse(0));
        return fields;
    }

    /** The run whose channels are shown: the highest load that the network keeps up with, or else the lowest load. */
    public TrafficMeasurement featured() {
        Comparator<TrafficMeasurement> byLoad = Comparator.comparingDouble(TrafficMeasurement::offered);
        return points.stream()
                .filter(TrafficMeasurement::steady)
                .max(byLoad)
                .orElseGet(() -> Collections.min(points, byLoad));
    }

    /** Writes CSV, SVG or PNG, as the file's name says. */
    public void write(Path file) {
        if (isTable(file)) {
            OutputFile.write(file, this::writeTable);
        } else {
            plot().write(file);
        }
    }

    public static boolean isTable(Path file) {
        return OutputFile.extension(file, "csv").equals("csv");
    }

    private static @Nullable Double known(double figure) {
        return Double.isNaN(figure) ? null : figure;
    }

    private void writeTable(Writer out) throws IOException {
        Csv.write(out, List.copyOf(fields(points.get(0)).keySet()));
        for (TrafficMeasurement point : points) {
            Csv.write(
                    out,
                    fields(point).values().stream()
                            .map(value -> Objects.toString(value, ""))
                            .toList());
        }
    }

    /** A load without a latency shows as a vertical line: the lowest that saturates, and the lowest that deadlocks. */
    private Plot plot() {
        double[] offered = column(TrafficMeasurement::offered);
        Plot plot = new Plot(title, "Offered load (flits per terminal and cycle)", "Latency (cycles)")
                .line(
                        "mean, 95% interval",
                        offered,
                        column(TrafficMeasurement::latency),
                        column(point -> Double.isNaN(point.margin()) ? 0 : point.margin()))
                .line("in the network", offered, column(TrafficMeasurement::networkLatency))
                .line("zero load", offered, column(point -> point.steady() ? point.zeroLoadLatency() : Double.NaN));
        double top = points.stream()
                .filter(TrafficMeasurement::steady)
                .mapToDouble(TrafficMeasurement::latency)
                .filter(Double::isFinite)
                .max()
                .orElse(1);
        for (boolean deadlocked : new boolean[] {false, true}) {
            points.stream()
                    .filter(point -> !point.steady() && point.deadlocked() == deadlocked)
                    .mapToDouble(TrafficMeasurement::offered)
                    .min()
                    .ifPresent(load -> plot.limit(deadlocked ? "deadlocked" : "saturated", load, top));
        }
        return plot;
    }

    private double[] column(ToDoubleFunction<TrafficMeasurement> figure) {
        return points.stream()
                .sorted(Comparator.comparingDouble(TrafficMeasurement::offered))
                .mapToDouble(figure)
                .toArray();
    }
}
