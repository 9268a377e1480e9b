package dev.lockstep.report.page;

import static java.util.stream.Collectors.joining;

import dev.lockstep.report.page.layout.Point;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A figure's chart, with a row for each channel and time across. A bar is a transfer's use of a channel, as high as its
 * share of the capacity. Where bars would be too many or too thin, the shade of a cell is its busy share.
 */
final class OccupancyChart {
    private static final int MAX_BARS = 8_000;
    private static final int MAX_ROWS = 320;
    private static final int COLUMNS = 250;
    private static final int SHADES = 10;
    private static final double FONT_SIZE = 9;
    private static final double MAX_PLOT_HEIGHT = 880;
    private static final double TOP = 12;
    private static final double AXIS_HEIGHT = 40;
    private static final double RIGHT_MARGIN = 24;
    private static final double MIN_TICK_GAP = 80;

    /** A bar's part in the chart's interval. Its edges are shares of its row, from the top. */
    private record Span(int row, long from, long until, double upper, double lower, int colour) {}

    private final DrawnSchedule drawing;
    private final long from;
    private final long until;
    private final int channels;
    private final List<String> labels;

    /** By channel. */
    private final int[] rowOf;

    private final double left;
    private final double width;
    private final double rowHeight;

    /** Of a half-open interval that is not empty. */
    OccupancyChart(DrawnSchedule drawing, long from, long until) {
        this.drawing = drawing;
        this.from = from;
        this.until = until;
        channels = drawing.network().channels();
        labels = drawing.rowLabels();
        rowOf = new int[channels];
        List<Integer> rows = drawing.rows();
        IntStream.range(0, channels).forEach(row -> rowOf[rows.get(row)] = row);
        left = 10
                + NodeLabel.LETTER_WIDTH
                        * FONT_SIZE
                        * labels.stream().mapToInt(NodeLabel::width).max().orElse(0);
        width = Snapshots.MAX_WIDTH - left - RIGHT_MARGIN;
        rowHeight = Math.min(
                Math.max(drawing.inBytes() ? 14 : FONT_SIZE, Math.min(24, 240.0 / channels)),
                MAX_PLOT_HEIGHT / channels);
    }

    double height() {
        return y(channels) + AXIS_HEIGHT;
    }

    /** The moments are marked by dashed lines. */
    String toSvg(List<Long> moments) {
        List<Span> spans = spans().limit(MAX_BARS + 1).toList();
        boolean shaded = spans.size() > MAX_BARS || channels > MAX_ROWS;
        String overloads = drawing.overloads().stream()
                .filter(overload -> overload.from() < until && overload.until() > from)
                .map(overload -> box(
                        x(overload.from()),
                        Math.max(x(overload.until()), x(overload.from()) + 2),
                        rowOf[overload.channel()],
                        rowOf[overload.channel()] + 1))
                .collect(joining());
        String marks = moments.stream()
                .map(time -> "M" + Svg.number(x(time)) + " 0V" + Svg.number(y(channels)))
                .collect(joining());
        return Svg.line("<path d=\"%s\" fill=\"#eef1f5\"/>", box(x(from), x(until), 0, channels))
                + (shaded ? shades() : bars(spans))
                + Svg.line("<path id=\"overloads\" d=\"%s\" fill=\"%s\"/>", overloads, NetworkDrawing.FAULT_COLOUR)
                + Svg.line("<path d=\"%s\" stroke=\"#1c2430\" stroke-dasharray=\"4 3\"/>", marks)
                + rowLabels()
                + timeAxis(shaded ? " (the shade is the busy share)" : "");
    }

    private Stream<Span> spans() {
        return drawing.transfers().stream()
                .flatMap(drawn -> drawn.profile.bars().stream()
                        .filter(bar -> drawing.tracks().isChannel(drawn.route[bar.hop()]))
                        .map(bar -> new Span(
                                rowOf[drawn.route[bar.hop()]],
                                Math.max(from, drawn.start + bar.from()),
                                Math.min(until, drawn.start + bar.until()),
                                1 - bar.top(),
                                1 - bar.bottom(),
                                drawn.colour))
                        .filter(span -> span.from() < span.until()));
    }

    /** Bars and rows that are large enough leave a gap to the next. */
    private String bars(List<Span> spans) {
        double used = rowHeight > 4 ? 1 - 1 / rowHeight : 1;
        Map<Integer, StringBuilder> byColour = new TreeMap<>();
        for (Span span : spans) {
            double gap = x(span.until()) - x(span.from()) > 4 ? 0.5 : 0;
            byColour.computeIfAbsent(span.colour(), unused -> new StringBuilder())
                    .append(box(
                            x(span.from()),
                            x(span.until()) - gap,
                            span.row() + used * span.upper(),
                            span.row() + used * span.lower()));
        }
        return byColour.entrySet().stream()
                .map(same -> Svg.line(
                        "<path class=\"bars\" d=\"%s\" fill=\"%s\" opacity=\"0.8\"/>",
                        same.getValue(), NetworkDrawing.COLOURS.get(same.getKey())))
                .collect(joining());
    }

    /** Cells of one shade that follow each other in a row are one box. */
    private String shades() {
        int group = (channels + MAX_ROWS - 1) / MAX_ROWS;
        double[][] busy = busyCells(group);
        Map<Integer, StringBuilder> byShade = new TreeMap<>();
        for (int row = 0; row < busy.length; row++) {
            int rowChannels = Math.min(group, channels - row * group);
            int[] shades = Arrays.stream(busy[row])
                    .mapToInt(sum -> (int) Math.round(SHADES * Math.min(1, sum / rowChannels)))
                    .toArray();
            int first = 0;
            for (int end = 1; end <= COLUMNS; end++) {
                if (end == COLUMNS || shades[end] != shades[first]) {
                    byShade.computeIfAbsent(shades[first], unused -> new StringBuilder())
                            .append(box(
                                    left + width * first / COLUMNS,
                                    left + width * end / COLUMNS,
                                    row * group,
                                    row * group + rowChannels));
                    first = end;
                }
            }
        }
        byShade.remove(0);
        return byShade.entrySet().stream()
                .map(same -> Svg.line(
                        "<path class=\"shades\" d=\"%s\" fill=\"#5b8bcd\" opacity=\"%s\" shape-rendering=\"crispEdges\"/>",
                        same.getValue(), same.getKey() / (double) SHADES))
                .collect(joining());
    }

    /** By row and column, the busy shares of a row's channels added up. A row is a group of so many channels. */
    private double[][] busyCells(int group) {
        double[][] busy = new double[(channels + group - 1) / group][COLUMNS];
        double columnTime = (until - from) / (double) COLUMNS;
        spans().forEach(span -> {
            double begin = (span.from() - from) / columnTime;
            double end = (span.until() - from) / columnTime;
            for (int column = (int) begin; column < Math.min(end, COLUMNS); column++) {
                busy[span.row() / group][column] +=
                        (span.lower() - span.upper()) * (Math.min(end, column + 1) - Math.max(begin, column));
            }
        });
        return busy;
    }

    private String rowLabels() {
        int every = rowHeight >= FONT_SIZE - 1 ? 1 : (int) Math.ceil(1.5 * FONT_SIZE / rowHeight);
        String texts = IntStream.iterate(0, row -> row < channels, row -> row + every)
                .mapToObj(row -> Svg.line(
                        "<text x=\"%s\" y=\"%s\">%s</text>",
                        left - 4, y(row + 0.5) + 0.3 * FONT_SIZE, Svg.text(labels.get(row))))
                .collect(joining());
        return Svg.line("<g id=\"rows\" font-size=\"%s\" text-anchor=\"end\">%s</g>", FONT_SIZE, texts);
    }

    private String timeAxis(String note) {
        long every = LongStream.iterate(1, power -> 10 * power)
                .flatMap(power -> LongStream.of(power, 2 * power, 5 * power))
                .filter(gap -> width * gap / (until - from) >= MIN_TICK_GAP)
                .findFirst()
                .orElseThrow();
        DecimalFormat figures = new DecimalFormat("#,##0.######", DecimalFormatSymbols.getInstance(Locale.ROOT));
        String ticks = LongStream.rangeClosed((from + every - 1) / every, until / every)
                .map(tick -> tick * every)
                .mapToObj(time -> Svg.line(
                        "<path d=\"M%1$s %2$sv4\" stroke=\"#1c2430\"/><text x=\"%1$s\" y=\"%3$s\">%4$s</text>",
                        x(time),
                        y(channels),
                        y(channels) + 16,
                        figures.format(BigDecimal.valueOf(time, drawing.inBytes() ? 6 : 0))))
                .collect(joining());
        return Svg.line(
                "<g id=\"axis\" font-size=\"12\" text-anchor=\"middle\">%s<text x=\"%s\" y=\"%s\">Time in %s%s</text></g>",
                ticks, left + width / 2, y(channels) + 33, drawing.inBytes() ? "microseconds" : "cycles", note);
    }

    /** The outline between two places across and two rows. */
    private String box(double leftEdge, double rightEdge, double upperRow, double lowerRow) {
        return "M" + Svg.point(new Point(leftEdge, y(upperRow))) + "H" + Svg.number(rightEdge) + "V"
                + Svg.number(y(lowerRow)) + "H" + Svg.number(leftEdge) + "z";
    }

    private double x(long time) {
        return left + width * (Math.max(from, Math.min(until, time)) - from) / (until - from);
    }

    private double y(double row) {
        return TOP + row * rowHeight;
    }
}
