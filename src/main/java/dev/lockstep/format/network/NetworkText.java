package dev.lockstep.format.network;

import dev.lockstep.format.CellSplitter;
import dev.lockstep.format.Csv;
import dev.lockstep.network.Network;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.translate.NumericEntityEscaper;

/** A network as the text of each format that can hold any network. Each reads back equal, ranks included. */
final class NetworkText {
    private record Connection(int from, int to, int capacity, boolean oneWay) {}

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
            text.append(c.capacity() > 1 ? " " + c.capacity() + "\n" : "\n");
        }
        return text.toString();
    }

    static String csv(Network network) {
        StringBuilder text = new StringBuilder();
        try {
            Csv.write(text, "from", "to", "capacity", "direction");
            boolean ranksFollowFromNames =
                    network.names().subList(0, network.terminals()).stream().allMatch(CellSplitter::isInteger);
            for (int node = 0; node < network.nodes(); node++) {
                if (!network.isTerminal(node) || !ranksFollowFromNames || network.outDegree(node) == 0) {
                    Csv.write(text, network.isTerminal(node) ? "terminal:" : "switch:", network.name(node), "", "");
                }
            }
            for (Connection c : connections(network, false)) {
                Csv.write(
                        text,
                        network.name(c.from()),
                        network.name(c.to()),
                        c.capacity(),
                        c.oneWay() ? "one-way" : "both");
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
            text.append(c.capacity() > 1 ? " [capacity=" + c.capacity() + "];\n" : ";\n");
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
        text.append("  <graph edgedefault=\"" + (directed ? "directed" : "undirected") + "\">\n");
        for (int node = 0; node < network.nodes(); node++) {
            text.append("    <node id=\"" + id.apply(node) + '"');
            text.append(network.isTerminal(node) ? "/>\n" : "><data key=\"type\">switch</data></node>\n");
        }
        for (Connection c : connections(network, directed)) {
            text.append("    <edge source=\"" + id.apply(c.from()) + "\" target=\"" + id.apply(c.to()) + '"');
            text.append(c.capacity() > 1 ? "><data key=\"capacity\">" + c.capacity() + "</data></edge>\n" : "/>\n");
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
            text.append(String.format(
                    Locale.ROOT, "  edge [ source %d target %d capacity %d ]\n", c.from(), c.to(), c.capacity()));
        }
        return text + "]\n";
    }

    /** Whether some channel has no opposite. */
    static boolean isDirected(Network network) {
        return IntStream.range(0, network.channels()).anyMatch(channel -> network.opposite(channel) < 0);
    }

    /** Two directions of equal capacity make one connection, unless all are wanted one-way. */
    private static List<Connection> connections(Network network, boolean allOneWay) {
        List<Connection> connections = new ArrayList<>();
        for (int channel = 0; channel < network.channels(); channel++) {
            int from = network.from(channel);
            int to = network.to(channel);
            int capacity = network.lanes(from, to);
            boolean oneWay = allOneWay || network.lanes(to, from) != capacity;
            if (network.lane(channel) == 0 && (oneWay || from < to)) {
                connections.add(new Connection(from, to, capacity, oneWay));
            }
        }
        return connections;
    }

    private static String joined(int first, int end, IntFunction<String> part) {
        return IntStream.range(first, end).mapToObj(part).collect(Collectors.joining());
    }
}
