package dev.lockstep.report;

import dev.lockstep.format.OutputFile;
import dev.lockstep.report.PlotSeries.DataPoint;
import dev.lockstep.report.PlotSeries.Role;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A line chart, written as SVG, PNG or PDF. Points that the axes cannot show, such as NaN, are left out. Where the lines
 * have more names than can be told apart, each gets a small panel of its own.
 */
public final class Plot {
    private final String title;
    private final List<PlotSeries> series = new ArrayList<>();
    private PlotAxis xAxis;
    private PlotAxis yAxis;
    private String panel = "";

    public Plot(String title, String xLabel, String yLabel) {
        this.title = title;
        xAxis = PlotAxis.titled(xLabel);
        yAxis = PlotAxis.titled(yLabel);
    }

    /** Whether a file's name gives a format of plots. */
    public static boolean hasFormat(Path file) {
        return PlotFormat.find(file).isPresent();
    }

    /** Refuses a file that {@link #write} would refuse, so that the user hears of it before any long work. */
    public static void requireWritable(Path file) {
        PlotFormat.of(file);
        OutputFile.requireWritable(file);
    }

    public Plot logX() {
        xAxis = xAxis.asLogarithmic();
        return this;
    }

    public Plot logY() {
        yAxis = yAxis.asLogarithmic();
        return this;
    }

    public Plot wholeX() {
        xAxis = xAxis.asWhole();
        return this;
    }

    public Plot wholeY() {
        yAxis = yAxis.asWhole();
        return this;
    }

    /** The x axis is logarithmic, and labelled with sizes. */
    public Plot bytesX() {
        xAxis = xAxis.asBytes();
        return this;
    }

    /** What is added from now on goes to the panel with this heading. All panels have the same axes and one legend. */
    public Plot panel(String heading) {
        panel = heading;
        return this;
    }

    /** Adds a line through points in the given order. Each line of a panel needs a name of its own. */
    public Plot line(String name, double[] x, double[] y) {
        return line(name, x, y, new double[x.length]);
    }

    /** Adds a line with a bar that reaches so far above and below each point. */
    public Plot line(String name, double[] x, double[] y, double[] errors) {
        return add(name, Role.LINE, x, y, errors);
    }

    /** Adds a grey line without markers, such as a bound. */
    public Plot reference(String name, double[] x, double[] y) {
        return add(name, Role.REFERENCE, x, y, new double[x.length]);
    }

    /** Adds crosses in the colour of the last line, for figures to hold against it. */
    public Plot points(String name, double[] x, double[] y) {
        return add(name, Role.CROSSES, x, y, new double[x.length]);
    }

    /** Adds an upright line from 0 to a height, to mark a place on the x axis. */
    public Plot limit(String name, double x, double height) {
        return add(name, Role.LIMIT, new double[] {x, x}, new double[] {0, height}, new double[2]);
    }

    /** Writes SVG, PNG or PDF, as the file's name says. */
    public void write(Path file) {
        PlotFormat format = PlotFormat.of(file);
        System.getProperties().putIfAbsent("java.awt.headless", "true");
        List<PlotSeries> shown = series.stream()
                .map(one -> one.keeping(point -> xAxis.canShow(point.x()) && yAxis.canShow(point.y())))
                .filter(one -> !one.points().isEmpty())
                .toList();
        List<DataPoint> points =
                shown.stream().flatMap(one -> one.points().stream()).toList();
        PlotDrawing drawing = new PlotDrawing(
                format.hasTitle() ? title : "",
                xAxis.spanning(points.stream().mapToDouble(DataPoint::x)),
                yAxis.spanning(points.stream()
                        .flatMapToDouble(point -> DoubleStream.of(point.y() - point.error(), point.y() + point.error()))
                        .filter(yAxis::canShow)),
                isCrowded(shown) ? smallMultiples(shown) : shown);
        OutputFile.writeBytes(file, out -> format.write(drawing, out));
    }

    private Plot add(String name, Role role, double[] x, double[] y, double[] errors) {
        series.add(new PlotSeries(
                panel,
                name,
                role,
                IntStream.range(0, x.length)
                        .mapToObj(i -> new DataPoint(x[i], y[i], errors[i]))
                        .toList()));
        return this;
    }

    private static boolean isCrowded(List<PlotSeries> series) {
        return series.stream()
                        .filter(one -> one.role() == Role.LINE || one.role() == Role.LIMIT)
                        .map(PlotSeries::name)
                        .distinct()
                        .count()
                > SeriesStyle.COUNT;
    }

    /** A line's name becomes the heading of its panel. It keeps its crosses, and the references of the panel that it leaves. */
    private static List<PlotSeries> smallMultiples(List<PlotSeries> series) {
        List<PlotSeries> apart = new ArrayList<>();
        String heading = "";
        for (PlotSeries one : series) {
            if (one.role() == Role.CROSSES) {
                apart.add(one.in(heading));
            } else if (one.role() == Role.LINE) {
                heading = one.panel().isEmpty() ? one.name() : one.panel() + ", " + one.name();
                apart.add(new PlotSeries(heading, "", Role.LINE, one.points()));
                for (PlotSeries other : series) {
                    if (other.panel().equals(one.panel())
                            && (other.role() == Role.REFERENCE || other.role() == Role.LIMIT)) {
                        apart.add(other.in(heading));
                    }
                }
            }
        }
        return apart;
    }
}
