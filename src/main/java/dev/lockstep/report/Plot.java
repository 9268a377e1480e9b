package dev.lockstep.report;

import dev.lockstep.format.OutputFile;
import dev.lockstep.input.InputException;
import java.awt.Color;
import java.awt.Font;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.knowm.xchart.ChartEncoder;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.XYSeries.XYSeriesRenderStyle;
import org.knowm.xchart.style.Styler.LegendPosition;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.lines.SeriesLines;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** A line chart, written as SVG or PNG. Points that the axes cannot show, such as NaN, are left out. */
public final class Plot {
    /** Colours that stay apart for readers who confuse red and green. */
    private static final int[] COLOURS = {0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x444444};

    private static final int MAX_MARKED_POINTS = 30;

    private enum Style {
        LINE,
        CROSSES,
        LIMIT
    }

    /** Crosses have the colour of the line before them. */
    private record Series(String name, List<DataPoint> points, int colour, Style style) {}

    private record DataPoint(double x, double y, double error) {}

    private final String title;
    private final String xLabel;
    private final String yLabel;
    private final List<Series> series = new ArrayList<>();
    private int lines;
    private boolean logX;
    private boolean logY;

    public Plot(String title, String xLabel, String yLabel) {
        this.title = title;
        this.xLabel = xLabel;
        this.yLabel = yLabel;
    }

    /** Refuses a file that {@link #write} would refuse, so that the user hears of it before any long work. */
    public static void requireWritable(Path file) {
        format(file);
        OutputFile.requireWritable(file);
    }

    public Plot logX() {
        logX = true;
        return this;
    }

    public Plot logY() {
        logY = true;
        return this;
    }

    /** Adds a line through points in the given order. Each series needs a name of its own. */
    public Plot line(String name, double[] x, double[] y) {
        return line(name, x, y, new double[x.length]);
    }

    /** Adds a line with a bar that reaches so far above and below each point. */
    public Plot line(String name, double[] x, double[] y, double[] errors) {
        series.add(new Series(name, zip(x, y, errors), lines++, Style.LINE));
        return this;
    }

    /** Adds crosses in the colour of the last line, for measurements to hold against it. */
    public Plot points(String name, double[] x, double[] y) {
        series.add(new Series(name, zip(x, y, new double[x.length]), Math.max(0, lines - 1), Style.CROSSES));
        return this;
    }

    /** Adds a dashed upright line from 0 to a height, to mark a place on the x axis. */
    public Plot limit(String name, double x, double height) {
        series.add(
                new Series(name, List.of(new DataPoint(x, 0, 0), new DataPoint(x, height, 0)), lines++, Style.LIMIT));
        return this;
    }

    /** Writes SVG or PNG, as the file's name says. */
    public void write(Path file) {
        String format = format(file);
        System.getProperties().putIfAbsent("java.awt.headless", "true");
        XYChart chart = new XYChart(900, 520);
        chart.setTitle(title);
        chart.setXAxisTitle(xLabel);
        chart.setYAxisTitle(yLabel);
        style(chart.getStyler());
        series.forEach(one -> add(chart, one));
        OutputFile.writeBytes(file, out -> out.write(ChartEncoder.getBytes(chart, format)));
    }

    private static List<DataPoint> zip(double[] x, double[] y, double[] errors) {
        return IntStream.range(0, x.length)
                .mapToObj(i -> new DataPoint(x[i], y[i], errors[i]))
                .toList();
    }

    private static String format(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (!name.endsWith(".svg") && !name.endsWith(".png")) {
            throw new InputException("cannot write a plot to " + file + ": end the name in .svg or .png");
        }
        return name.substring(name.length() - 3);
    }

    private void style(XYStyler styler) {
        Font text = new Font(Font.SANS_SERIF, Font.PLAIN, 13);
        styler.setLocale(Locale.ROOT);
        styler.setChartBackgroundColor(Color.WHITE);
        styler.setChartTitleFont(text.deriveFont(Font.BOLD, 15));
        styler.setChartPadding(14);
        styler.setAxisTitleFont(text);
        styler.setAxisTickLabelsFont(text);
        styler.setLegendFont(text);
        styler.setLegendBorderColor(Color.WHITE);
        styler.setLegendPosition(LegendPosition.OutsideE);
        styler.setPlotGridLinesColor(new Color(0xE4E4E4));
        styler.setPlotGridLinesStroke(SeriesLines.SOLID);
        styler.setErrorBarsColorSeriesColor(true);
        styler.setMarkerSize(7);
        double xSpan = logX ? decades(DataPoint::x) : 0;
        double ySpan = logY ? decades(DataPoint::y) : 0;
        styler.setXAxisLogarithmic(xSpan >= 1);
        styler.setYAxisLogarithmic(ySpan >= 1);
        styler.setXAxisLogarithmicDecadeOnly(false);
        styler.setYAxisLogarithmicDecadeOnly(false);
        styler.setXAxisTickLabelsFormattingFunction(value -> label(value, xSpan));
        styler.setYAxisTickLabelsFormattingFunction(value -> label(value, ySpan));
    }

    /** The powers of ten from the least value to the greatest. Below one, a logarithmic axis might get no label. */
    private double decades(ToDoubleFunction<DataPoint> coordinate) {
        DoubleSummaryStatistics values =
                series.stream().flatMap(this::shown).mapToDouble(coordinate).summaryStatistics();
        return values.getCount() == 0 ? 0 : Math.log10(values.getMax() / values.getMin());
    }

    /** A logarithmic axis is labelled at 1, 2 and 5 times a power of ten or, if it is long, at the powers alone. */
    private static String label(double value, double decades) {
        String text = tick(value);
        return decades < 1 || text.matches(decades < 4 ? "[0.]*[125]0*" : "[0.]*10*") ? text : " ";
    }

    private Stream<DataPoint> shown(Series one) {
        return one.points.stream().filter(point -> fits(point.x, logX) && fits(point.y, logY));
    }

    private static String tick(double value) {
        return BigDecimal.valueOf(Math.abs(value) < 1e-12 ? 0 : value)
                .round(new MathContext(9))
                .stripTrailingZeros()
                .toPlainString();
    }

    private void add(XYChart chart, Series one) {
        List<DataPoint> shown = shown(one).toList();
        if (shown.isEmpty()) {
            return;
        }
        double[] x = shown.stream().mapToDouble(DataPoint::x).toArray();
        double[] y = shown.stream().mapToDouble(DataPoint::y).toArray();
        double[] errors = shown.stream()
                .mapToDouble(point -> fits(point.y - point.error, logY) ? point.error : 0)
                .toArray();
        XYSeries drawn = Arrays.stream(errors).allMatch(error -> error == 0)
                ? chart.addSeries(one.name, x, y)
                : chart.addSeries(one.name, x, y, errors);
        Color colour = new Color(COLOURS[one.colour % COLOURS.length]);
        drawn.setXYSeriesRenderStyle(
                one.style == Style.CROSSES ? XYSeriesRenderStyle.Scatter : XYSeriesRenderStyle.Line);
        drawn.setLineColor(colour);
        drawn.setLineStyle(
                one.colour < COLOURS.length && one.style != Style.LIMIT ? SeriesLines.SOLID : SeriesLines.DASH_DASH);
        drawn.setMarkerColor(colour);
        drawn.setMarker(marker(one));
    }

    /** Lines that lie on top of each other can still be told apart by their markers. */
    private Marker marker(Series one) {
        if (one.style == Style.CROSSES) {
            return SeriesMarkers.CROSS;
        }
        if (one.style == Style.LIMIT || one.points.size() > MAX_MARKED_POINTS || lines < series.size()) {
            return SeriesMarkers.NONE;
        }
        List<Marker> markers = List.of(
                SeriesMarkers.CIRCLE,
                SeriesMarkers.DIAMOND,
                SeriesMarkers.TRIANGLE_UP,
                SeriesMarkers.TRIANGLE_DOWN,
                SeriesMarkers.SQUARE);
        return markers.get(one.colour % markers.size());
    }

    private static boolean fits(double value, boolean logarithmic) {
        return Double.isFinite(value) && (value > 0 || !logarithmic);
    }
}
