package dev.lockstep.format.network;

import dev.lockstep.format.Csv;
import dev.lockstep.format.Csv.CsvRow;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads adjacency matrices, as Gephi and pandas write them, and NetworkX's adjacency lists. */
final class AdjacencyTables {
    private static final Pattern MATRIX_START = Pattern.compile("(?:\"\")?[,;\\t]");
    private static final Pattern LIST_START = Pattern.compile("#.*\\n# GMT .*\\n#");

    private AdjacencyTables() {}

    /** A matrix has an empty corner, and the same names above its columns as before its rows. */
    static boolean isMatrix(NetworkFile file) {
        if (!MATRIX_START.matcher(file.text()).lookingAt()) {
            return false;
        }
        List<CsvRow> rows = Csv.parse(file.path(), file.text());
        return rows.size() > 2
                && rows.get(0)
                        .cells()
                        .equals(rows.stream().map(row -> row.cell(0)).toList());
    }

    static boolean isList(String text) {
        return LIST_START.matcher(text).lookingAt();
    }

    /** A cell that is neither empty nor zero is a channel from its row to its column. It holds a figure or a weight. */
    static Network matrix(NetworkFile file) {
        List<CsvRow> rows = Csv.parse(file.path(), file.text());
        ImportedGraph graph = new ImportedGraph(file);
        for (CsvRow row : rows.subList(1, rows.size())) {
            graph.addNode(row.line(), row.cell(0));
            for (int column = 1; column < row.cells().size(); column++) {
                String cell = row.cell(column);
                if (!Names.fold(Csv.plainDigits(cell)).matches("0?|false|-")) {
                    String meaning = FigureParser.isBandwidth(cell)
                            ? "bandwidth"
                            : FigureParser.isLatency(cell) ? "latency" : "weight";
                    graph.addEdge(row.line(), row.cell(0), rows.get(0).cell(column))
                            .put(meaning, cell);
                }
            }
        }
        return graph.toNetwork(NamedNetworkBuilder.forExported(file), true);
    }

    /** A row is a node and then its neighbours. NetworkX gives every node a row, and quotes no name. */
    static Network list(NetworkFile file) {
        List<CsvRow> rows = Csv.parse(file.path(), PythonEdges.quoteTuples(file.text()));
        Set<String> heads = rows.stream().map(row -> row.cell(0)).collect(Collectors.toSet());
        boolean fromNetworkX = isList(file.text());
        NamedNetworkBuilder builder = NamedNetworkBuilder.forExported(file);
        rows.forEach(row -> row.within(file.path(), () -> builder.add(row.cell(0), false)));
        for (CsvRow row : rows) {
            if (fromNetworkX && (heads.size() < rows.size() || !heads.containsAll(row.cells()))) {
                throw new InputException(
                        file
                                + " does not have one row for each node, as where names hold blanks or the list is multiline: save the graph as GraphML");
            }
            for (String to : row.cells().subList(1, row.cells().size())) {
                row.within(file.path(), () -> builder.connect(row.cell(0), to, 1, false, ChannelFigures.NONE));
            }
        }
        return builder.build();
    }
}
