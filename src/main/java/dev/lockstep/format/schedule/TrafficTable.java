package dev.lockstep.format.schedule;

import dev.lockstep.format.CellSplitter;
import dev.lockstep.format.Csv;
import dev.lockstep.format.Csv.CsvRow;
import dev.lockstep.format.NamedColumns;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.CollectiveBuilder;
import dev.lockstep.schedule.CollectiveExpression;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.math3.fraction.BigFraction;

/** Reads the bytes of {@code alltoallv:FILE}: rows of sender, receiver and bytes under a header, or a {@link TrafficMatrix}. */
final class TrafficTable {
    private static final String BYTES = "bytes size volume byte kb mb gb kib mib gib";
    private static final Pattern UNIT = Pattern.compile("(?i)(?<![a-z])[kmgt]i?b(?![a-z])");
    private static final Pattern FIGURE =
            Pattern.compile("([+-]?[.,]?[0-9][0-9.,'’\\h]*(?:[eE][+-]?[0-9]+)?)(\\p{L}*)");
    private static final Pattern GROUPED = Pattern.compile(
            "[1-9][0-9]{0,2}(([,'’\\h][0-9]{3})+(?=\\.|$)|(\\.[0-9]{3}){2,}(?=,|$)|([.\\h][0-9]{3})+(?=,))");

    private TrafficTable() {}

    static CollectiveBuilder read(Network network, Path file) {
        List<CsvRow> rows = Csv.read(file);
        CollectiveBuilder builder = new CollectiveBuilder(network, CollectiveExpression.PAIRS);
        NamedColumns.byHeader(rows, CollectiveLoader.SENDER, CollectiveLoader.RECEIVER, BYTES)
                .filter(found -> found.has("sender") && found.has("receiver"))
                .ifPresentOrElse(
                        columns -> addRows(network, file, columns, builder),
                        () -> new TrafficMatrix(network, file, rows).addTo(builder));
        if (!builder.hasPairs()) {
            throw new InputException(file + " has no bytes for another rank: give at least one pair a size");
        }
        return builder;
    }

    private static void addRows(Network network, Path file, NamedColumns columns, CollectiveBuilder builder) {
        if (!columns.has("bytes")) {
            throw new InputException(file + " has no column called bytes: head the columns sender, receiver and bytes");
        }
        columns.requireTitles(file, row -> row.cells().size() > 2 && isSize(columns.cell(row, "bytes")));
        Matcher stated = UNIT.matcher(columns.heading("bytes"));
        String unit = stated.find() ? stated.group() : "B";
        List<String> ends = columns.body().stream()
                .flatMap(row -> Stream.of(columns.cell(row, "sender"), columns.cell(row, "receiver")))
                .distinct()
                .toList();
        boolean ranks = !areNames(network, ends)
                && ends.stream()
                                        .filter(end -> CellSplitter.isInteger(Csv.plainDigits(end)))
                                        .count()
                                * 2
                        > ends.size();
        UnaryOperator<String> name = cell -> ranks
                ? network.name(Names.number("a rank on " + network, Csv.plainDigits(cell), 0, network.terminals() - 1))
                : CellSplitter.nodeName(network, cell);
        for (CsvRow row : columns.body()) {
            row.within(file, () -> {
                List<String> cells = Stream.of("sender", "receiver", "bytes")
                        .map(column -> columns.cell(row, column))
                        .toList();
                if (cells.contains("") || !columns.surplus(row).isEmpty()) {
                    throw new InputException("'" + row + "' is no message: write a sender, a receiver and its bytes");
                }
                builder.message(name.apply(cells.get(0)), name.apply(cells.get(1)), size(cells.get(2), unit));
            });
        }
    }

    static boolean areNames(Network network, List<String> cells) {
        return cells.stream().allMatch(cell -> network.find(CellSplitter.nodeName(network, cell)) >= 0);
    }

    /** Whether a cell is a figure, with or without a unit. */
    static boolean isSize(String cell) {
        return FIGURE.matcher(cell).matches();
    }

    /** A cell in whole bytes. An empty one and a dash are 0, and a bare figure has the given unit. */
    static BigFraction size(String cell, String unit) {
        if (CellSplitter.isInteger(cell) && cell.length() < 16 && cell.charAt(0) != '-' && unit.equals("B")) {
            return new BigFraction(Long.parseLong(cell));
        }
        if (cell.isEmpty() || cell.equals("-")) {
            return BigFraction.ZERO;
        }
        Matcher figure = FIGURE.matcher(cell);
        if (!figure.matches()) {
            throw new InputException("'" + cell + "' is no size: write bytes, as in 4096 or 4KiB");
        }
        String ownUnit = figure.group(2).isEmpty() ? unit : figure.group(2);
        String number = CellSplitter.trimmed(figure.group(1));
        if (number.matches("[1-9][0-9]{0,2}\\" + (ownUnit.equals("B") ? "." : ",") + "[0-9]{3}")) {
            throw new InputException("'" + cell + "' may be a fraction or thousands: write it in whole bytes");
        }
        Matcher grouped = GROUPED.matcher(number);
        String plain = (grouped.lookingAt()
                        ? grouped.group().replaceAll("[^0-9]", "") + number.substring(grouped.end())
                        : number)
                .replace(',', '.');
        return plain.matches("[+-]?0*\\.?0*([eE].*)?")
                ? BigFraction.ZERO
                : new BigFraction(Quantities.bytes("a message", plain + ownUnit));
    }
}
