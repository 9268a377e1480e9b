package dev.lockstep.format.network;

import dev.lockstep.format.CellSplitter;
import dev.lockstep.format.Csv.CsvRow;
import dev.lockstep.input.Limit;
import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.text.StringEscapeUtils;

/** Reads Pajek's {@code .net}: numbered vertices under {@code *Vertices}, then {@code *Edges} and one-way {@code *Arcs}. */
final class PajekReader {
    private static final Pattern START = Pattern.compile("(?i)(?:\\s++|%.*|\\*network.*)*+\\*vertices\\h+[0-9]");

    /** A vertex has a number, a label, two coordinates and a shape, and an edge two ends and a weight. Names and values follow. */
    private static final int VERTEX_CELLS = 5;

    private static final int EDGE_CELLS = 3;

    private final ImportedGraph graph;
    private String section = "";

    private PajekReader(NetworkFile file) {
        graph = new ImportedGraph(file);
    }

    static boolean recognises(String text) {
        return START.matcher(text).lookingAt();
    }

    static Network read(NetworkFile file) {
        PajekReader reader = new PajekReader(file);
        List<String> lines = file.text().lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            CsvRow row = new CsvRow(i + 1, CellSplitter.words(lines.get(i).replace("\\\"", "\"\"")));
            if (row.cell(0).startsWith("*")) {
                row.within(file.path(), () -> reader.begin(row));
            } else if (!row.cells().isEmpty() && !row.cell(0).startsWith("%")) {
                reader.add(row);
            }
        }
        return reader.graph.namedBy("label").toNetwork(NamedNetworkBuilder.forExported(file), false);
    }

    private void begin(CsvRow row) {
        List<String> known = List.of("*network", "*vertices", "*edges", "*arcs", "*edgeslist", "*arcslist");
        section = Names.fold(row.cell(0));
        if (!known.contains(section)) {
            throw Names.unknown("section", row.cell(0), known);
        }
        if (section.equals("*vertices")) {
            int vertices = Names.number("the number of vertices", row.cell(1), 1, Limit.NODES.max());
            IntStream.rangeClosed(1, vertices).forEach(id -> graph.addNode(row.line(), Integer.toString(id)));
        }
    }

    private void add(CsvRow row) {
        String dir = section.startsWith("*arcs") ? "forward" : "none";
        if (section.equals("*vertices")) {
            graph.requireNode(row.line(), row.cell(0));
            putAll(graph.node(row.cell(0)), row, VERTEX_CELLS)
                    .put("label", StringEscapeUtils.unescapeHtml4(row.cell(1)));
        } else if (section.endsWith("list")) {
            row.cells().stream()
                    .skip(1)
                    .forEach(to -> graph.addEdge(row.line(), row.cell(0), to).put(ImportedGraph.DIR, dir));
        } else {
            putAll(graph.addEdge(row.line(), row.cell(0), row.cell(1)), row, EDGE_CELLS)
                    .putAll(Map.of(ImportedGraph.DIR, dir, "weight", row.cell(2)));
        }
    }

    private static Map<String, String> putAll(Map<String, String> attributes, CsvRow row, int first) {
        for (int column = first; column < row.cells().size(); column += 2) {
            attributes.put(row.cell(column), row.cell(column + 1));
        }
        return attributes;
    }
}
