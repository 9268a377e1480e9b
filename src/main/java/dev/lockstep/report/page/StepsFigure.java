package dev.lockstep.report.page;

import static java.util.stream.Collectors.joining;

import dev.lockstep.input.InputException;
import dev.lockstep.report.page.layout.BoundingBox;
import dev.lockstep.report.page.layout.Layout;
import dev.lockstep.report.page.layout.Point;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Schedule;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;

/** A figure for a paper: one small picture of the network for each of some steps. Plain SVG, without CSS or script. */
public final class StepsFigure {
    public static final int MAX_STEPS = 64;

    private static final double WIDTH = 880;
    private static final double MAX_PANEL_WIDTH = 440;

    private final Schedule schedule;
    private final int first;
    private final int panels;
    private final boolean slotted;
    private final Layout layout;
    private final TransferTracks tracks;

    /** Of the steps from {@code first} to {@code last}, counted from 1. */
    public StepsFigure(Schedule schedule, int first, int last) {
        PageLimits.requireDrawable(schedule.network());
        if (last - first + 1 > MAX_STEPS) {
            throw new InputException("a figure holds at most " + MAX_STEPS + " steps, not " + (last - first + 1)
                    + ": choose some, as in --steps 1-16");
        }
        this.schedule = schedule;
        this.first = first - 1;
        panels = Math.max(1, last - first + 1);
        slotted = schedule.model().switching() == Switching.TDM;
        layout = new Layout(schedule.network());
        tracks = new TransferTracks(schedule, layout);
    }

    public void write(Writer out) throws IOException {
        BoundingBox box = layout.box();
        int columns = columns(box.size());
        int rows = (panels + columns - 1) / columns;
        double caption = Math.max(Layout.RADIUS, box.size().x() * Math.max(2, columns) / 60);
        Point panel = box.size().plus(new Point(0, 1.6 * caption));
        double scale = Math.min(WIDTH / columns, MAX_PANEL_WIDTH) / panel.x();
        NetworkDrawing drawing = new NetworkDrawing(schedule.network(), layout);
        out.write(Svg.line(
                "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\""
                        + " width=\"%s\" height=\"%s\" viewBox=\"0 0 %s %s\">",
                scale * columns * panel.x(), scale * rows * panel.y(), columns * panel.x(), rows * panel.y()));
        out.write(Svg.line("<title>%s</title>", Svg.text(schedule.problem().toString())));
        out.write(Svg.line(
                "<defs>%s<g id=\"wires\">%s</g><g id=\"nodes\">%s</g></defs>",
                NetworkDrawing.markers(NetworkDrawing.COLOURS), drawing.wires(), drawing.nodes()));
        out.write("<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n");
        for (int i = 0; i < panels; i++) {
            int row = i / columns;
            Point corner = new Point(i % columns * panel.x(), row * panel.y());
            out.write(Svg.line("<g transform=\"translate(%s)\">", Svg.point(corner.minus(box.corner()))));
            writePanel(out, first + i, box, caption);
            out.write("</g>\n");
        }
        out.write("</svg>\n");
    }

    /** A few panels stand in a row, and more make a block about as wide as tall. */
    private int columns(Point size) {
        int inARow = size.x() > 1.5 * size.y() ? 2 : 4;
        int square = (int) Math.ceil(Math.sqrt(panels * size.y() / size.x()) - 0.1);
        int rows = (int) Math.ceil(panels / (double) Math.max(inARow, square));
        return (panels + rows - 1) / rows;
    }

    private void writePanel(Writer out, int shown, BoundingBox box, double caption) throws IOException {
        out.write(Svg.line("<use xlink:href=\"#wires\"/><g fill=\"none\" stroke-width=\"%s\">", layout.stroke()));
        for (int step = slotted ? 0 : shown;
                step <= shown && step < schedule.steps().size();
                step++) {
            for (int index = 0; index < schedule.steps().get(step).size(); index++) {
                int[] route = tracks.route(step, index);
                int hop = shown - step;
                if (hop < route.length) {
                    out.write(transfer(
                            slotted ? Arrays.copyOfRange(route, hop, hop + 1) : route, tracks.colour(step, index)));
                }
            }
        }
        Point foot = box.corner().plus(new Point(box.size().x() / 2, box.size().y() + 0.5 * caption));
        out.write(Svg.line(
                "</g><use xlink:href=\"#nodes\"/><text x=\"%s\" y=\"%s\" font-size=\"%s\" text-anchor=\"middle\""
                        + " font-family=\"Helvetica,Arial,sans-serif\" fill=\"#1c2430\">%s %s</text>",
                foot.x(), foot.y(), caption, slotted ? "Slot" : "Step", shown + 1));
    }

    private String transfer(int[] route, int colour) {
        StringBuilder path = new StringBuilder();
        List<Point> before = List.of();
        for (int track : route) {
            List<List<Point>> pieces = tracks.all().get(track).shaft().pieces();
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
