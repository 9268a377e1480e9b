package dev.lockstep.report;

import dev.lockstep.report.PlotSeries.DataPoint;
import dev.lockstep.report.PlotSeries.Role;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** One pair of axes with its series, drawn by XChart. */
final class PlotPanel {
    private static final int MAX_MARKED_POINTS = 24;
    private static final int MARKERS_ON_LONG_LINE = 6;
    private static final int Y_AXIS_PIXELS = 60;

    /** Points that are nearer than this hide each other. */
    private static final double OVERLAP_PIXELS = 2.5;

    private final PlotAxis x;
    private final PlotAxis y;
    private final XYChart chart;
    private final List<List<DataPoint>> markedLines = new ArrayList<>();

    PlotPanel(PlotAxis x, PlotAxis y, int width, int height) {
        this.x = x;
        this.y = y;
        chart = new XYChart(width, height);
        chart.setXAxisTitle(x.title());
        chart.setYAxisTitle(y.title());
        style(chart.getStyler());

        // Where values are evenly spaced, as any two are, XChart puts its ticks at them and not at round numbers.
        XYSeries unseen = chart.addSeries(
                "uneven", new double[] {x.min()}, new double[] {y.min() + (y.max() - y.min()) / Math.PI});
        unseen.setMarker(SeriesMarkers.NONE);
    }

    /** Small panels leave an axis title to their neighbours below and to the left. */
    void showTitles(boolean ofX, boolean ofY) {
        chart.getStyler().setXAxisTitleVisible(ofX);
        chart.getStyler().setYAxisTitleVisible(ofY);
    }

    /** Its points must be ones that the axes can show. */
    void add(PlotSeries series, SeriesStyle style) {
        List<DataPoint> points = series.points();
        if (style.stroke() != null) {
            XYSeries line = draw(points, style);
            line.setLineStyle(style.stroke());
            line.setMarker(SeriesMarkers.NONE);
        }
        if (style.symbol() == SeriesStyle.Symbol.NONE) {
            return;
        }
        // A long line has few markers, and each line has them at other places.
        int stride = series.role() == Role.LINE && points.size() > MAX_MARKED_POINTS
                ? points.size() / MARKERS_ON_LONG_LINE
                : 1;
        List<DataPoint> own = IntStream.iterate(
                        markedLines.size() * stride / SeriesStyle.COUNT % stride,
                        i -> i < points.size(),
                        i -> i + stride)
                .mapToObj(points::get)
                .toList();
        own.stream()
                .collect(Collectors.groupingBy(
                        point -> series.role() == Role.LINE ? linesBeneath(own, point) : 0,
                        TreeMap::new,
                        Collectors.toList()))
                .forEach((enclosed, alike) -> {
                    XYSeries markers = draw(alike, style);
                    markers.setXYSeriesRenderStyle(XYSeries.XYSeriesRenderStyle.Scatter);
                    markers.setMarker(style.marker(enclosed));
                });
        if (series.role() == Role.LINE) {
            markedLines.add(own);
        }
    }

    void paint(Graphics2D canvas) {
        chart.paint(canvas, chart.getWidth(), chart.getHeight());
    }

    /** The earlier lines that share a point and one beside it. Lines that only cross hide nothing. */
    private int linesBeneath(List<DataPoint> own, DataPoint point) {
        int index = own.indexOf(point);
        List<DataPoint> stretch = own.subList(Math.max(0, index - 1), Math.min(own.size(), index + 2));
        return (int) markedLines.stream()
                .filter(line -> passes(line, point)
                        && stretch.stream().filter(near -> passes(line, near)).count() >= Math.min(2, own.size()))
                .count();
    }

    private boolean passes(List<DataPoint> line, DataPoint point) {
        return line.stream()
                .anyMatch(other -> Math.hypot(
                                chart.getWidth() * (x.position(other.x()) - x.position(point.x())),
                                chart.getHeight() * (y.position(other.y()) - y.position(point.y())))
                        < OVERLAP_PIXELS);
    }

    private XYSeries draw(List<DataPoint> points, SeriesStyle style) {
        String name = Integer.toString(chart.getSeriesCollection().size());
        double[] xs = points.stream().mapToDouble(DataPoint::x).toArray();
        double[] ys = points.stream().mapToDouble(DataPoint::y).toArray();
        double[] errors = points.stream()
                .mapToDouble(point -> y.canShow(point.y() - point.error()) ? point.error() : 0)
                .toArray();
        XYSeries drawn = Arrays.stream(errors).allMatch(error -> error == 0)
                ? chart.addSeries(name, xs, ys)
                : chart.addSeries(name, xs, ys, errors);
        drawn.setLineColor(style.colour());
        drawn.setMarkerColor(style.colour());
        return drawn;
    }

    private void style(XYStyler styler) {
        styler.setLocale(Locale.ROOT);
        styler.setChartBackgroundColor(Color.WHITE);
        styler.setChartPadding(6);
        styler.setChartTitleVisible(false);
        styler.setLegendVisible(false);
        styler.setAxisTitleFont(PlotDrawing.FONT);
        styler.setAxisTitlePadding(6);
        styler.setAxisTickLabelsFont(PlotDrawing.FONT);
        styler.setPlotContentSize(0.88);
        styler.setPlotGridLinesColor(new Color(0xE8E8E8));
        styler.setPlotGridLinesStroke(new BasicStroke(0.8f));
        styler.setErrorBarsColorSeriesColor(true);
        styler.setYAxisLabelAlignment(XYStyler.TextAlignment.Right);

        styler.setXAxisMin(x.min());
        styler.setXAxisMax(x.max());
        styler.setXAxisLogarithmic(x.logarithmic());
        styler.setXAxisLogarithmicDecadeOnly(false);
        styler.setXAxisTickMarkSpacingHint(x.tickSpacing(chart.getWidth(), 64));
        styler.setXAxisTickLabelsFormattingFunction(value -> x.label(value, chart.getWidth() - Y_AXIS_PIXELS));

        styler.setYAxisMin(y.min());
        styler.setYAxisMax(y.max());
        styler.setYAxisLogarithmic(y.logarithmic());
        styler.setYAxisLogarithmicDecadeOnly(false);
        styler.setYAxisTickMarkSpacingHint(y.tickSpacing(chart.getHeight(), 36));
        // Labels stack twice as densely as they stand side by side.
        styler.setYAxisTickLabelsFormattingFunction(value -> y.label(value, 2 * chart.getHeight()));
    }
}
