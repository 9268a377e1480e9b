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
import java.util.stream.IntStream;

/** Reads adjacency matrices, as Gephi and pandas write them, and NetworkX's adjacency lists. */
final class AdjacencyTables {
    private static final Pattern EMPTY_CORNER = Pattern.compile("(?m)^(?:\"\")?[,;\\t]\\h*[^,;\\s]");
    private static final Pattern LIST_START = Pattern.compile("#.*\\n# GMT .*\\n#");

    private AdjacencyTables() {}

    static boolean isMatrix(NetworkFile file) {
        return EMPTY_CORNER.matcher(file.text()).find() && header(Csv.parse(file.path(), file.text())) >= 0;
    }

    static boolean isList(String text) {
        return LIST_START.matcher(text).lookingAt();
    }

    /** A cell that is neither empty nor zero is a channel from its row to its column. It holds a figure or a weight. */
    static Network matrix(NetworkFile file) {
        List<CsvRow> rows = Csv.parse(file.path(), file.text());
        int header = header(rows);
        rows.subList(0, header).forEach(title -> file.notes().accept(title.skipped(file.path())));
        CsvRow columns = rows.get(header);
        List<CsvRow> body = rows.subList(header + 1, rows.size());
        ImportedGraph graph = new ImportedGraph(file);
        for (int i = 0; i < Math.max(body.size(), columns.cells().size() - 1); i++) {
            CsvRow row = body.get(Math.min(i, body.size() - 1));
            if (i >= body.size()
                    || !row.cell(0).equalsIgnoreCase(columns.cell(i + 1))
                    || row.cells().size() > columns.cells().size()) {
                throw file.refusal(
                        row.line(),
                        "this adjacency matrix is not square: give it the rows '"
                                + String.join(" ", columns.cells()).strip() + "', as its columns are");
            }
            graph.addNode(row.line(), row.cell(0));
        }
        for (CsvRow row : body) {
            for (int column = 1; column < row.cells().size(); column++) {
                String cell = row.cell(column);
                if (!Names.fold(Csv.plainDigits(cell)).matches("0?|false|-")) {
                    graph.addEdge(row.line(), row.cell(0), body.get(column - 1).cell(0))
                            .put(meaning(cell), cell);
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

    /** The index of a matrix's header, or -1. It has an empty corner, and its first name starts the next row. */
    private static int header(List<CsvRow> rows) {
        return IntStream.range(0, Math.min(HeaderDetector.MAX_TITLE_ROWS, rows.size() - 1))
                .filter(i -> rows.get(i).cell(0).isEmpty()
                        && !rows.get(i).cell(1).isEmpty()
                        && rows.get(i).cell(1).equalsIgnoreCase(rows.get(i + 1).cell(0)))
                .findFirst()
                .orElse(-1);
    }

    private static String meaning(String cell) {
        if (FigureParser.isBandwidth(cell)) {
            return "bandwidth";
        }
        return FigureParser.isLatency(cell) ? "latency" : "weight";
    }
}
