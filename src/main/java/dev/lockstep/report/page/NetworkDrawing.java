package dev.lockstep.report.page;

import static dev.lockstep.report.page.layout.Layout.RADIUS;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.lockstep.network.Network;
import dev.lockstep.report.page.layout.Layout;
import dev.lockstep.report.page.layout.LinkShape;
import dev.lockstep.report.page.layout.Point;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The idle network as SVG, for the page and the figure alike. Transfers go between its wires and its nodes. */
final class NetworkDrawing {
    /** For transfers. Red is left out: it marks faults. */
    static final List<String> COLOURS = List.of(
            "#1f6fd0", "#f08c00", "#1a9850", "#9c36b5", "#15aabf", "#8c5a2b", "#f06aa8", "#94b821", "#26357e",
            "#d4b400", "#0b6b63", "#9d8df1");

    static final String FAULT_COLOUR = "#d6202a";

    private final Network network;
    private final Layout layout;

    NetworkDrawing(Network network, Layout layout) {
        this.network = network;
        this.layout = layout;
    }

    /** For colour i, the markers {@code dot}i and {@code arrow}i. */
    static String markers(List<String> colours) {
        return IntStream.range(0, colours.size())
                .mapToObj(i -> Svg.line(
                        "<marker id=\"dot%1$s\" viewBox=\"-1 -1 2 2\" markerWidth=\"1.9\" markerHeight=\"1.9\">"
                                + "<circle r=\"1\" fill=\"%2$s\"/></marker>"
                                + "<marker id=\"arrow%1$s\" viewBox=\"0 -1.3 2.6 2.6\" refX=\"0.2\" markerWidth=\"2.6\""
                                + " markerHeight=\"2.6\" orient=\"auto\"><path d=\"M0 -1.3L2.6 0L0 1.3z\""
                                + " fill=\"%2$s\"/></marker>",
                        i, colours.get(i)))
                .collect(joining());
    }

    /** In bytes, a faster channel has a wider wire. */
    String wires(boolean inBytes) {
        Map<Long, List<Integer>> byBandwidth = IntStream.range(0, network.channels())
                .boxed()
                .collect(groupingBy(
                        channel -> inBytes ? network.figures(channel).bandwidth() : 1, TreeMap::new, toList()));
        double fastest = byBandwidth.keySet().stream()
                .mapToDouble(Long::doubleValue)
                .max()
                .orElse(1);
        double plain = Math.max(1.2, 0.3 * layout.stroke());
        String lines = byBandwidth.entrySet().stream()
                .map(same -> Svg.line(
                        "<path d=\"%s\" stroke-width=\"%s\"/>",
                        same.getValue().stream()
                                .map(channel -> wire(layout.channel(channel)) + arrowhead(channel))
                                .collect(joining()),
                        byBandwidth.size() == 1
                                ? plain
                                : Math.max(plain, 1.5 * layout.stroke() * same.getKey() / fastest)))
                .collect(joining());
        String wraps = IntStream.range(0, network.channels())
                .filter(channel -> network.link(channel) == channel && network.lane(channel) == 0)
                .mapToObj(channel -> wrapLoop(layout.channel(channel)))
                .collect(joining());
        return Svg.line(
                "<g fill=\"none\" stroke=\"#c6cdd6\">%s<path d=\"%s\" stroke-width=\"%s\" stroke-dasharray=\"5 5\"/></g>",
                lines, wraps, plain);
    }

    String nodes() {
        int terminals = network.terminals();
        List<NodeLabel> labels =
                ShortNames.of(network).stream().map(NodeLabel::of).toList();
        return "<g font-family=\"Helvetica,Arial,sans-serif\" text-anchor=\"middle\" fill=\"#1c2430\">\n"
                + nodes(labels, 0, terminals) + nodes(labels, terminals, network.nodes()) + "</g>\n";
    }

    static String wire(LinkShape wire) {
        return wire.pieces().stream().map(piece -> "M" + Svg.polyline(piece)).collect(joining());
    }

    /** The loop that joins the two pieces of a wrap link beside its row. Other links have none. */
    private static String wrapLoop(LinkShape wire) {
        if (wire.pieces().size() == 1) {
            return "";
        }
        Point out = wire.pieces().get(0).get(1);
        Point in = wire.lastPiece().get(0);
        Point side = out.towards(in).right().times(-1.5 * RADIUS);
        String turn = "A" + Svg.point(new Point(0.75 * RADIUS, 0.75 * RADIUS)) + " 0 0 1 ";
        return "M" + Svg.point(out) + turn + Svg.polyline(List.of(out.plus(side), in.plus(side))) + turn
                + Svg.point(in);
    }

    /** A one-way channel shows its direction even when idle. */
    private String arrowhead(int channel) {
        if (network.opposite(channel) >= 0) {
            return "";
        }
        List<Point> line = layout.channel(channel).lastPiece();
        Point tip = line.get(line.size() - 1);
        Point back = tip.towards(line.get(line.size() - 2)).times(1.8 * layout.stroke());
        Point side = back.right().times(0.45);
        return "M"
                + Svg.polyline(
                        List.of(tip.plus(back).plus(side), tip, tip.plus(back).minus(side)));
    }

    /** Nodes of one kind, whose labels share the size at which the longest fits. */
    private String nodes(List<NodeLabel> labels, int first, int end) {
        double fontSize = labels.subList(first, end).stream()
                .mapToDouble(NodeLabel::maxFontSize)
                .min()
                .orElse(0);
        return IntStream.range(first, end)
                .boxed()
                .flatMap(node -> Stream.of(layout.node(node), layout.arrival(node))
                        .distinct()
                        .map(at -> Svg.line(
                                "<g class=\"node\" data-node=\"%s\" transform=\"translate(%s)\"><title>%s</title>%s%s</g>",
                                node,
                                Svg.point(at),
                                Svg.text(network.name(node)),
                                shape(node),
                                labels.get(node).toSvg(fontSize))))
                .collect(joining());
    }

    private String shape(int node) {
        String outline = " fill-opacity=\"0.82\" stroke=\"#4a5666\" stroke-width=\"1.6\"/>";
        return network.isTerminal(node)
                ? "<circle r=\"" + RADIUS + "\" fill=\"#fff\"" + outline
                : "<rect x=\"-" + RADIUS + "\" y=\"-" + RADIUS + "\" width=\"" + 2 * RADIUS + "\" height=\""
                        + 2 * RADIUS + "\" rx=\"9\" fill=\"#dfe4ea\"" + outline;
    }
}
