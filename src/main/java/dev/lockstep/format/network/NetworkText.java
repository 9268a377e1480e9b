package dev.lockstep.format.network;

import dev.lockstep.format.CellSplitter;
import dev.lockstep.format.Csv;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.translate.NumericEntityEscaper;

/** A network as the text of each format that can hold any network. Each reads back equal, ranks included. */
final class NetworkText {
    private record Connection(int from, int to, int capacity, boolean oneWay, ChannelFigures figures) {
        /** The capacity if it is above 1 and the figures that are stated, by name. Only a capacity is a bare number. */
        Map<String, String> attributes() {
            Map<String, String> attributes = new LinkedHashMap<>();
            if (capacity > 1) {
                attributes.put("capacity", Integer.toString(capacity));
            }
            if (figures.hasBandwidth()) {
                int power = Math.min(4, (Long.toString(figures.bandwidth()).length() - 1) / 3);
                attributes.put(
                        "bandwidth",
                        exact(figures.bandwidth(), 3 * power)
                                + List.of("B", "KB", "MB", "GB", "TB").get(power) + "/s");
            }
            if (figures.picoseconds() != ChannelFigures.UNSTATED) {
                attributes.put("latency", exact(figures.picoseconds(), 6) + "us");
            } else if (figures.cycles() != ChannelFigures.UNSTATED) {
                attributes.put("latency", figures.cycles() + "cycles");
            }
            return attributes;
        }

        /** The attributes as DOT and GML write them, with a mark between each name and its value. */
        List<String> quoted(String mark) {
            return attributes().entrySet().stream()
                    .map(entry -> entry.getKey()
                            + mark
                            + (entry.getKey().equals("capacity") ? entry.getValue() : '"' + entry.getValue() + '"'))
                    .toList();
        }
    }

    private NetworkText() {}

    static String edges(Network network) {
        StringBuilder text = new StringBuilder("# " + network.label().replace('\n', ' ') + "\n");
        IntFunction<String> word = node -> CellSplitter.word(network.name(node));
        text.append("terminals:" + joined(0, network.terminals(), node -> " " + word.apply(node)) + "\n");
        if (network.nodes() > network.terminals()) {
            text.append(
                    "switches:" + joined(network.terminals(), network.nodes(), node -> " " + word.apply(node)) + "\n");
        }
        for (Connection c : connections(network, false)) {
            text.append(word.apply(c.from()) + (c.oneWay() ? " -> " : " ") + word.apply(c.to()));
            c.attributes().values().forEach(value -> text.append(" " + value));
            text.append('\n');
        }
        return text.toString();
    }

    static String csv(Network network) {
        StringBuilder text = new StringBuilder();
        try {
            int width = network.hasFigures() ? 6 : 4;
            Csv.write(
                    text,
                    List.of("from", "to", "capacity", "direction", "bandwidth", "latency")
                            .subList(0, width));
            boolean ranksFollowFromNames =
                    network.names().subList(0, network.terminals()).stream().allMatch(CellSplitter::isInteger);
            for (int node = 0; node < network.nodes(); node++) {
                if (!network.isTerminal(node) || !ranksFollowFromNames || network.outDegree(node) == 0) {
                    Csv.write(
                            text,
                            List.of(
                                            network.isTerminal(node) ? "terminal:" : "switch:",
                                            network.name(node),
                                            "",
                                            "",
                                            "",
                                            "")
                                    .subList(0, width));
                }
            }
            for (Connection c : connections(network, false)) {
                Csv.write(
                        text,
                        List.of(
                                        network.name(c.from()),
                                        network.name(c.to()),
                                        Integer.toString(c.capacity()),
                                        c.oneWay() ? "one-way" : "both",
                                        c.attributes().getOrDefault("bandwidth", ""),
                                        c.attributes().getOrDefault("latency", ""))
                                .subList(0, width));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    static String dot(Network network) {
        boolean directed = isDirected(network);
        IntFunction<String> id =
                node -> '"' + network.name(node).replace("\\", "\\\\").replace("\"", "\\\"") + '"';
        StringBuilder text = new StringBuilder(directed ? "digraph {\n" : "graph {\n");
        for (int node = 0; node < network.nodes(); node++) {
            text.append("  " + id.apply(node) + (network.isTerminal(node) ? ";\n" : " [type=switch, shape=box];\n"));
        }
        for (Connection c : connections(network, directed)) {
            text.append("  " + id.apply(c.from()) + (directed ? " -> " : " -- ") + id.apply(c.to()));
            text.append(c.attributes().isEmpty() ? ";\n" : " [" + String.join(", ", c.quoted("=")) + "];\n");
        }
        return text + "}\n";
    }

    static String graphMl(Network network) {
        boolean directed = isDirected(network);
        IntFunction<String> id = node -> StringEscapeUtils.escapeXml10(network.name(node));
        StringBuilder text = new StringBuilder("""
                <?xml version="1.0" encoding="UTF-8"?>
                <graphml xmlns="http://graphml.graphdrawing.org/xmlns">
                  <key id="type" for="node" attr.name="type" attr.type="string"/>
                  <key id="capacity" for="edge" attr.name="capacity" attr.type="int"/>
                """);
        for (String key : network.hasFigures() ? List.of("bandwidth", "latency") : List.<String>of()) {
            text.append("  <key id=\"" + key + "\" for=\"edge\" attr.name=\"" + key + "\" attr.type=\"string\"/>\n");
        }
        text.append("  <graph edgedefault=\"" + (directed ? "directed" : "undirected") + "\">\n");
        for (int node = 0; node < network.nodes(); node++) {
            text.append("    <node id=\"" + id.apply(node) + '"');
            text.append(network.isTerminal(node) ? "/>\n" : "><data key=\"type\">switch</data></node>\n");
        }
        for (Connection c : connections(network, directed)) {
            text.append("    <edge source=\"" + id.apply(c.from()) + "\" target=\"" + id.apply(c.to()) + '"');
            text.append(c.attributes().isEmpty() ? "/>\n" : ">");
            c.attributes().forEach((key, value) -> text.append("<data key=\"" + key + "\">" + value + "</data>"));
            text.append(c.attributes().isEmpty() ? "" : "</edge>\n");
        }
        return text + "  </graph>\n</graphml>\n";
    }

    static String gml(Network network) {
        boolean directed = isDirected(network);
        StringBuilder text = new StringBuilder("graph [\n  directed " + (directed ? 1 : 0) + "\n");
        for (int node = 0; node < network.nodes(); node++) {
            String label = NumericEntityEscaper.above('~')
                    .translate(StringEscapeUtils.escapeHtml3(network.name(node)).replace("\\", "&#92;"));
            text.append("  node [ id " + node + " label \"" + label + '"');
            text.append(network.isTerminal(node) ? " ]\n" : " type \"switch\" ]\n");
        }
        for (Connection c : connections(network, directed)) {
            text.append("  edge [ source " + c.from() + " target " + c.to() + (c.capacity() > 1 ? "" : " capacity 1"));
            c.quoted(" ").forEach(attribute -> text.append(" " + attribute));
            text.append(" ]\n");
        }
        return text + "]\n";
    }

    /** Whether some connection differs from its opposite or has none. */
    private static boolean isDirected(Network network) {
        return connections(network, false).stream().anyMatch(Connection::oneWay);
    }

    /** Two directions of equal capacity and figures make one connection, unless all are wanted one-way. */
    private static List<Connection> connections(Network network, boolean allOneWay) {
        List<Connection> connections = new ArrayList<>();
        for (int channel = 0; channel < network.channels(); channel++) {
            int from = network.from(channel);
            int to = network.to(channel);
            int capacity = network.lanes(from, to);
            boolean oneWay = allOneWay
                    || network.lanes(to, from) != capacity
                    || !network.figures(network.channel(to, from)).equals(network.figures(channel));
            if (network.lane(channel) == 0 && (oneWay || from < to)) {
                connections.add(new Connection(from, to, capacity, oneWay, network.figures(channel)));
            }
        }
        return connections;
    }

    private static String exact(long value, int decimals) {
        return BigDecimal.valueOf(value, decimals).stripTrailingZeros().toPlainString();
    }

    private static String joined(int first, int end, IntFunction<String> part) {
        return IntStream.range(first, end).mapToObj(part).collect(Collectors.joining());
    }
}
