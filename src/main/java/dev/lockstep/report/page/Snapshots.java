package dev.lockstep.report.page;

import static java.util.stream.Collectors.joining;

import dev.lockstep.report.page.layout.BoundingBox;
import dev.lockstep.report.page.layout.Layout;
import dev.lockstep.report.page.layout.Point;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/** Small pictures of the network with the transfers of some moments, in rows, for the figures. Sizes are in pixels. */
final class Snapshots {
    static final double MAX_WIDTH = 880;

    private static final double MAX_PANEL_WIDTH = 440;
    private static final double CAPTION_SIZE = 14;

    private final DrawnSchedule drawing;
    private final List<Long> times;
    private final LongFunction<String> caption;
    private final BoundingBox box;
    private final int columns;
    private final double scale;

    /** There is at least one time. */
    Snapshots(DrawnSchedule drawing, List<Long> times, LongFunction<String> caption) {
        this.drawing = drawing;
        this.times = times;
        this.caption = caption;
        box = drawing.layout().box();
        columns = columns(times.size(), box.size());
        scale = Math.min(MAX_WIDTH / columns, MAX_PANEL_WIDTH) / box.size().x();
    }

    Point size() {
        return new Point(
                columns * panelSize().x(),
                Math.ceil(times.size() / (double) columns) * panelSize().y());
    }

    /** Centred in a figure of some width. */
    String toSvg(double width) {
        NetworkDrawing network = new NetworkDrawing(drawing.network(), drawing.layout());
        StringBuilder markup = new StringBuilder(Svg.line(
                "<defs>%s<g id=\"wires\">%s</g><g id=\"nodes\">%s</g></defs>",
                NetworkDrawing.markers(NetworkDrawing.COLOURS), network.wires(drawing.inBytes()), network.nodes()));
        for (int i = 0; i < times.size(); i++) {
            int row = i / columns;
            markup.append(panel(
                    times.get(i),
                    new Point(
                            (width - size().x()) / 2 + i % columns * panelSize().x(),
                            row * panelSize().y())));
        }
        return markup.toString();
    }

    /** How many pictures of this size fill a row. */
    static int inARow(Point size) {
        return size.x() > 1.5 * size.y() ? 2 : 4;
    }

    /** A few panels stand in a row, and more make a block about as wide as tall. */
    private static int columns(int panels, Point size) {

        int square = (int) Math.ceil(Math.sqrt(panels * size.y() / size.x()) - 0.1);
        int rows = (int) Math.ceil(panels / (double) Math.max(inARow(size), square));
        return (panels + rows - 1) / rows;
    }

    private Point panelSize() {
        return box.size().times(scale).plus(new Point(0, 1.8 * CAPTION_SIZE));
    }

    private String panel(long time, Point corner) {
        return Svg.line(
                "<g transform=\"translate(%s)\"><g transform=\"scale(%s) translate(%s)\"><use xlink:href=\"#wires\"/>"
                        + "<g fill=\"none\" stroke-width=\"%s\">%s</g><use xlink:href=\"#nodes\"/></g>"
                        + "<text x=\"%s\" y=\"%s\" font-size=\"%s\" text-anchor=\"middle\">%s</text></g>",
                Svg.point(corner),
                (float) scale,
                Svg.point(box.corner().times(-1)),
                drawing.layout().stroke(),
                lines(time),
                panelSize().x() / 2,
                scale * box.size().y() + 0.8 * CAPTION_SIZE,
                CAPTION_SIZE,
                caption.apply(time));
    }

    /** Of the transfers that are on the same tracks, only the last would show. */
    private String lines(long time) {
        Map<List<Integer>, Integer> colours = new LinkedHashMap<>();
        drawing.transfers().stream()
                .takeWhile(drawn -> drawn.start <= time)
                .forEach(drawn -> colours.put(
                        Arrays.stream(drawing.tracksAt(drawn, time)).boxed().toList(), drawn.colour));
        colours.remove(List.<Integer>of());
        return colours.entrySet().stream()
                .map(entry -> line(entry.getKey(), entry.getValue()))
                .collect(joining());
    }

    private String line(List<Integer> route, int colour) {
        StringBuilder path = new StringBuilder();
        List<Point> before = List.of();
        for (int track : route) {
            List<List<Point>> pieces = drawing.tracks().all().get(track).shaft().pieces();
            path.append(before.isEmpty() ? "M" : bend(before, pieces.get(0)))
                    .append(pieces.stream().map(Svg::polyline).collect(joining("M")));
            before = pieces.get(pieces.size() - 1);
        }
        return Svg.line(
                "<path d=\"%s\" stroke=\"%s\" marker-start=\"url(#dot%3$s)\" marker-end=\"url(#arrow%3$s)\"/>",
                path, NetworkDrawing.COLOURS.get(colour), colour);
    }

    /** The curve through a node from one track to the next, all but its end point. */
    private static String bend(List<Point> before, List<Point> after) {
        Point leave = before.get(before.size() - 1);
        Point enter = after.get(0);
        if (leave.distance(enter) > 4 * Layout.RADIUS) {
            return "M";
        }
        double reach = 0.45 * leave.distance(enter);
        Point out = leave.plus(before.get(before.size() - 2).towards(leave).times(reach));
        Point in = enter.plus(after.get(1).towards(enter).times(reach));
        return "C" + Svg.point(out) + " " + Svg.point(in) + " ";
    }
}
