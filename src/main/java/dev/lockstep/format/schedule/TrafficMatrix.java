package dev.lockstep.format.schedule;

import dev.lockstep.format.CellSplitter;
import dev.lockstep.format.Csv;
import dev.lockstep.format.Csv.CsvRow;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Plural;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.CollectiveBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A table with a row of bytes from each terminal and a column for each. A row of labels above it and a column of them to
 * its left are both optional, and give the order.
 */
final class TrafficMatrix {
    private static final Pattern NUMBERED = Pattern.compile("\\D*?([0-9]{1,9})");

    private final Network network;
    private final Path file;
    private final int size;

    /** Without the titles. */
    private final List<CsvRow> rows;

    private final int width;

    TrafficMatrix(Network network, Path file, List<CsvRow> all) {
        this.network = network;
        this.file = file;
        size = network.terminals();
        rows = all.stream().dropWhile(this::isTitle).toList();
        width = rows.stream().mapToInt(row -> row.cells().size()).max().orElse(0);
    }

    /** In a row of figures or labels, most cells have a number or name a node. */
    private boolean isTitle(CsvRow row) {
        List<String> filled =
                row.cells().stream().filter(cell -> !cell.isEmpty()).toList();
        long known = filled.stream()
                .filter(cell -> TrafficTable.isSize(cell)
                        || cell.equals("-")
                        || (filled.size() > 1
                                && (network.find(cell) >= 0
                                        || NUMBERED.matcher(cell).matches())))
                .count();
        return 2 * known <= filled.size();
    }

    void addTo(CollectiveBuilder builder) {
        if (rows.size() < size || rows.size() > size + 1 || width > size + 1 || isLabelledAlike()) {
            throw wrongSize();
        }
        List<CsvRow> body = rows.subList(rows.size() - size, rows.size());
        int first = body.stream().anyMatch(row -> row.cells().size() > size) || hasCorner() ? 1 : 0;
        List<String> header = rows.get(0).cells();
        List<Integer> senders = first == 0
                ? inOrder()
                : labelled(body.stream().map(row -> row.cell(0)).toList());
        List<Integer> receivers =
                rows.size() == size ? senders : labelled(header.subList(hasCorner() ? 1 : 0, header.size()));
        boolean blanks = body.stream().anyMatch(row -> row.cells().contains(""));
        for (int index = 0; index < size; index++) {
            CsvRow row = body.get(index);
            String sender = network.name((first == 0 ? receivers : senders).get(index));
            if (row.cells().size() < first + size && !blanks) {
                throw width < first + size
                        ? wrongSize()
                        : new InputException(file + ":" + row.line() + ": the row has "
                                + Plural.count(row.cells().size() - first, "figure") + ", and the matrix needs " + size
                                + ": write 0 where nothing is sent");
            }
            row.within(file, () -> {
                for (int column = 0; column < size; column++) {
                    builder.message(
                            sender,
                            network.name(receivers.get(column)),
                            TrafficTable.size(row.cell(first + column), "B"));
                }
            });
        }
    }

    private boolean hasCorner() {
        return rows.size() > size && rows.get(0).cells().size() > size;
    }

    /** Whether a table of just the right size has labels, and so a row and a column too few. */
    private boolean isLabelledAlike() {
        List<String> labels = rows.get(0).cells().subList(1, rows.get(0).cells().size());
        return rows.size() == size
                && size > 2
                && !TrafficTable.isSize(rows.get(0).cell(0))
                && labels.equals(rows.stream().skip(1).map(row -> row.cell(0)).toList())
                && terminals(labels).size() == labels.size();
    }

    private List<Integer> inOrder() {
        return IntStream.range(0, size).boxed().toList();
    }

    private List<Integer> labelled(List<String> labels) {
        List<Integer> terminals = terminals(labels);
        if (labels.size() == size && terminals.size() == size) {
            return terminals;
        }
        if (labels.size() != size || labels.stream().allMatch(TrafficTable::isSize)) {
            throw wrongSize();
        }
        try {
            labels.forEach(label -> network.node(CellSplitter.nodeName(network, label)));
        } catch (InputException e) {
            throw e.at(file.toString());
        }
        throw new InputException(file + ": the labels do not name each terminal once: mend them, or remove them");
    }

    /** The different terminals that labels stand for: by name if all are names, or else by a number from 0 or from 1. */
    private List<Integer> terminals(List<String> labels) {
        if (TrafficTable.areNames(network, labels)) {
            return labels.stream()
                    .map(label -> network.find(CellSplitter.nodeName(network, label)))
                    .filter(network::isTerminal)
                    .distinct()
                    .toList();
        }
        List<Integer> numbers = labels.stream()
                .map(label -> NUMBERED.matcher(Csv.plainDigits(label)))
                .filter(Matcher::matches)
                .map(number -> Integer.valueOf(number.group(1)))
                .toList();
        int base = numbers.contains(0) ? 0 : 1;
        return numbers.stream()
                .map(number -> number - base)
                .filter(rank -> rank < size)
                .distinct()
                .toList();
    }

    private InputException wrongSize() {
        if (rows.isEmpty()) {
            return new InputException(
                    file
                            + " has no figures: write a square matrix of bytes, or rows under the header sender,receiver,bytes");
        }
        boolean labels = !TrafficTable.isSize(rows.get(0).cell(0))
                && rows.size() > 1
                && rows.get(0).cell(1).equals(rows.get(1).cell(0));
        int extra = labels ? 1 : 0;
        return new InputException(file + " has " + Plural.count(rows.size() - extra, "row") + " and "
                + Plural.count(width - extra, "column") + ", and " + network + " has " + size
                + " terminals: make the matrix " + size + " by " + size
                + ", or list the messages under the header sender,receiver,bytes");
    }
}
