package dev.lockstep.format.schedule;

import dev.lockstep.format.CellSplitter;
import dev.lockstep.format.Csv;
import dev.lockstep.format.Csv.CsvRow;
import dev.lockstep.format.InputFile;
import dev.lockstep.format.NamedColumns;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Limit;
import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.CollectiveBuilder;
import dev.lockstep.schedule.CollectiveExpression;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Starts a collective from its name, reading the file of {@code pairs:FILE} or {@code alltoallv:FILE}. */
public final class CollectiveLoader {
    static final String SENDER = "sender from source src origin";
    static final String RECEIVER = "receiver to target dst dest destination";

    private static final String[] COLUMNS = {SENDER, RECEIVER, "count chunks messages"};

    private CollectiveLoader() {}

    /** The builder of a term within a group of terminals. */
    public static CollectiveBuilder builder(Network network, CollectiveExpression.Term term, List<Integer> group) {
        String typed = term.file();
        if (typed == null) {
            return new CollectiveBuilder(network, term.name(), group);
        }
        Path file = InputFile.path(typed);
        if (typed.matches("(?s).*[+@=].*") && Files.notExists(file)) {
            throw new InputException("cannot read " + file + ": no such file: " + term.name()
                    + " takes all the rest as its path, so put it last, with no groups or size");
        }
        return term.hasSize() ? TrafficTable.read(network, file) : pairs(network, file);
    }

    private static CollectiveBuilder pairs(Network network, Path file) {
        List<CsvRow> rows =
                Csv.read(file).stream().map(CollectiveLoader::withoutArrow).toList();
        NamedColumns columns = NamedColumns.byHeader(rows, COLUMNS)
                .filter(found -> found.has("sender") && found.has("receiver"))
                .map(found -> found.requireTitles(file, row -> isPair(network, row)))
                .orElseGet(() -> NamedColumns.inOrder(belowTitles(network, rows), COLUMNS));
        if (columns.body().isEmpty()) {
            throw new InputException(file + " lists no pairs: write a sender, a receiver and a count on each line");
        }
        if (!columns.has("count") && !columns.unknownHeadings().isEmpty()) {
            throw new InputException(
                    file + ": the column '" + columns.unknownHeadings().get(0)
                            + "' is unknown and none is called count: call it count, or add that column");
        }
        CollectiveBuilder builder = new CollectiveBuilder(network, "pairs");
        for (CsvRow row : columns.body()) {
            row.within(file, () -> add(network, builder, columns, row));
        }
        return builder;
    }

    /**
     * A title holds no count and nothing like a node's name, so a misspelt pair is reported and not skipped. If every row
     * is a title, the first is reported as unknown.
     */
    private static List<CsvRow> belowTitles(Network network, List<CsvRow> rows) {
        List<CsvRow> body = rows.stream()
                .dropWhile(row -> !looksLikeNode(network, row.cell(0))
                        && !looksLikeNode(network, row.cell(1))
                        && !CellSplitter.isInteger(Csv.plainDigits(row.cell(0)))
                        && !CellSplitter.isInteger(row.cell(2)))
                .toList();
        return body.isEmpty() ? rows : body;
    }

    private static CsvRow withoutArrow(CsvRow row) {
        return new CsvRow(
                row.line(),
                row.cells().stream().filter(cell -> !cell.equals("->")).toList());
    }

    private static boolean isPair(Network network, CsvRow row) {
        return looksLikeNode(network, row.cell(0)) && looksLikeNode(network, row.cell(1));
    }

    private static boolean looksLikeNode(Network network, String cell) {
        return network.names().stream()
                .map(CellSplitter::shape)
                .anyMatch(CellSplitter.shape(CellSplitter.nodeName(network, cell))::equals);
    }

    private static void add(Network network, CollectiveBuilder builder, NamedColumns columns, CsvRow row) {
        String sender = CellSplitter.nodeName(network, columns.cell(row, "sender"));
        String receiver = CellSplitter.nodeName(network, columns.cell(row, "receiver"));
        if (sender.isEmpty() || receiver.isEmpty() || !columns.surplus(row).isEmpty()) {
            throw new InputException("'" + row + "' is no pair: write a sender, a receiver and, if you wish, a count");
        }
        String count = Csv.plainDigits(columns.cell(row, "count"));
        builder.pair(sender, receiver, count.isEmpty() ? 1 : Names.number("a count", count, 0, Limit.DELIVERIES.max()));
    }
}
