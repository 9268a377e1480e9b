package dev.lockstep.report.page;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.report.page.layout.BoundingBox;
import dev.lockstep.report.page.layout.Layout;
import dev.lockstep.report.page.layout.Point;
import java.io.IOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** A picture of a network in which each channel has the colour of its load. Plain SVG, without CSS or script. */
public final class HeatMap {
    /** From idle to busiest. Each is darker than the one before, so the order survives print in grey. */
    private static final List<String> COLOURS = List.of(
            "#e3e7ec", "#fbe9a0", "#fbd268", "#f9b23f", "#f58d2a", "#ea6428", "#d43d32", "#b01f43", "#821452",
            "#4f0d4f");

    private static final double WIDTH = 760;

    private final Network network;
    private final IntToDoubleFunction load;
    private final String caption;
    private final Layout layout;

    /** The load at the top of the scale: the highest, rounded up to a tenth or, below that, a hundredth. */
    private final double top;

    /** A load is the share of the time for which a channel is busy. */
    public HeatMap(Network network, IntToDoubleFunction load, String caption) {
        requireDrawable(network);
        this.network = network;
        this.load = load;
        this.caption = caption;
        layout = new Layout(network);
        double highest =
                IntStream.range(0, network.channels()).mapToDouble(load).max().orElse(0);
        int parts = highest > 0.1 ? 10 : 100;
        top = Math.max(1, Math.ceil(highest * parts)) / parts;
    }

    public static void requireDrawable(Network network) {
        if (network.nodes() > PageLimits.MAX_NODES || network.channels() > PageLimits.MAX_CHANNELS) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "a heat map holds at most %,d nodes and %,d channels, and %s has more: end the name in .csv for a table",
                    PageLimits.MAX_NODES,
                    PageLimits.MAX_CHANNELS,
                    network));
        }
    }

    public void write(Writer out) throws IOException {
        BoundingBox box = layout.box();
        double scale = Math.min(WIDTH / Math.max(box.size().x(), box.size().y()), 1.5);
        Point size = box.size().times(scale);
        out.write(Svg.line(
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%1$s\" height=\"%2$s\" viewBox=\"0 0 %1$s %2$s\">",
                WIDTH, size.y() + 80));
        out.write("<defs>" + NetworkDrawing.markers(COLOURS)
                + "</defs>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n");
        out.write(Svg.line(
                "<svg width=\"%s\" height=\"%s\" viewBox=\"%s %s\"><g fill=\"none\" stroke-width=\"%s\">",
                WIDTH, size.y(), Svg.point(box.corner()), Svg.point(box.size()), layout.stroke()));
        for (int channel : IntStream.range(0, network.channels())
                .boxed()
                .sorted(Comparator.comparingDouble(load::applyAsDouble))
                .toList()) {
            out.write(arrow(channel));
        }
        out.write("</g>\n" + new NetworkDrawing(network, layout).nodes() + "</svg>\n" + legend(size.y()) + "</svg>\n");
    }

    private String arrow(int channel) {
        int colour = (int) Math.min(COLOURS.size() - 1, load.applyAsDouble(channel) / top * COLOURS.size());
        return Svg.line(
                "<path d=\"%s\" stroke=\"%s\" marker-end=\"url(#arrow%s)\"><title>%s: %s%%</title></path>",
                NetworkDrawing.wire(layout.shaft(layout.channel(channel))),
                COLOURS.get(colour),
                colour,
                Svg.text(network.describe(channel)),
                100 * load.applyAsDouble(channel));
    }

    private String legend(double y) {
        double cell = 44;
        double left = (WIDTH - cell * COLOURS.size()) / 2;
        StringBuilder legend = new StringBuilder(
                "<g font-family=\"Helvetica,Arial,sans-serif\" font-size=\"14\" text-anchor=\"middle\" fill=\"#1c2430\">\n");
        for (int i = 0; i < COLOURS.size(); i++) {
            legend.append(Svg.line(
                    "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"14\" fill=\"%s\"/>",
                    left + i * cell, y + 6, cell, COLOURS.get(i)));
        }
        for (int i = 0; i <= COLOURS.size(); i += 2) {
            legend.append(Svg.line(
                    "<text x=\"%s\" y=\"%s\">%s%%</text>", left + i * cell, y + 38, 100 * top * i / COLOURS.size()));
        }
        return legend + Svg.line("<text x=\"%s\" y=\"%s\">%s</text></g>", WIDTH / 2, y + 64, Svg.text(caption));
    }
}
