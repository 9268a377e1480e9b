package dev.lockstep.format.network;

import dev.lockstep.format.CellSplitter;
import dev.lockstep.format.Csv;
import dev.lockstep.format.Csv.CsvRow;
import dev.lockstep.format.NamedColumns;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a network with a link a row, from {@code .edges} or CSV. A row is two names, then optionally a capacity and a
 * direction; {@code a -> b} is one-way. Rows that start with {@code switches:} or {@code terminals:} declare nodes.
 */
final class EdgeList {
    private static final Pattern DECLARATION = Pattern.compile("(?i)(switch(?:es)?|terminals?):((?<=s:).*|\\s.*)?");

    /** The attributes that NetworkX appends to each line of an edge list, of which the capacity is kept. */
    private static final Pattern ATTRIBUTES = Pattern.compile("(?m)[ \\t]\\{(?:.*'capacity': ([^,}]*))?.*}[ \\t]*$");

    /** A line that is one tuple, as Python prints an edge. */
    private static final Pattern TUPLE = Pattern.compile("(?m)^\\h*\\(([^()\\n]*,[^()\\n]*)\\),?\\h*$");

    private static final Pattern SLASH_COMMENT = Pattern.compile("(?m)^\\h*//\\h.*");

    private final Path file;
    private final Consumer<String> notes;
    private final NamedNetworkBuilder builder;
    private final Set<String> declared = new HashSet<>();

    private EdgeList(Path file, Consumer<String> notes) {
        this.file = file;
        this.notes = notes;
        builder = new NamedNetworkBuilder(file.toString());
    }

    static Network read(Path file, String text, Consumer<String> notes) {
        String plain = TUPLE.matcher(SLASH_COMMENT.matcher(text).replaceAll("")).replaceAll("$1");
        return new EdgeList(file, notes)
                .read(Csv.parse(file, ATTRIBUTES.matcher(plain).replaceAll(" $1")));
    }

    private Network read(List<CsvRow> rows) {
        List<CsvRow> links = new ArrayList<>();
        for (CsvRow row : rows) {
            Matcher declaration = DECLARATION.matcher(row.cell(0));
            if (declaration.matches()) {
                row.within(file, () -> declare(declaration, row));
            } else {
                links.add(row);
            }
        }
        NamedColumns columns = new LinkColumns(file, declared, notes).find(links);
        boolean numbered = columns.body().stream()
                .flatMap(row -> LinkColumns.ends(columns, row))
                .allMatch(name -> !declared.contains(name) && CellSplitter.isInteger(Csv.plainDigits(name)));
        for (CsvRow row : columns.body()) {
            row.within(file, () -> connect(columns, row, numbered));
        }
        Network network = builder.build(notes);
        noteLikelySwitch(network);
        return network;
    }

    /** Where no switch is declared, a node called switch, or one left out of a list of terminals, may be meant as one. */
    private void noteLikelySwitch(Network network) {
        if (network.nodes() == network.terminals()) {
            network.names().stream()
                    .filter(name -> !declared.contains(name))
                    .filter(name -> !declared.isEmpty() || name.matches("(?i)switch(es|[-_]?[0-9]+)?"))
                    .findFirst()
                    .ifPresent(
                            name -> notes.accept(
                                    file + ": '" + name
                                            + "' is read as a terminal; list nodes that only forward in a row that starts with switches:"));
        }
    }

    private void declare(Matcher declaration, CsvRow row) {
        List<String> words =
                new ArrayList<>(CellSplitter.words(declaration.group(2) == null ? "" : declaration.group(2)));
        words.addAll(row.cells().subList(1, row.cells().size()));
        words.stream()
                .map(word -> word.replaceFirst("[,;]$", ""))
                .filter(word -> !word.isEmpty())
                .flatMap(word -> NameRange.expand(word).stream())
                .forEach(name -> {
                    declared.add(name);
                    builder.add(name, Names.fold(declaration.group(1)).startsWith("s"));
                });
    }

    /** Where all nodes are numbered, {@code 2.0} is node 2. */
    private void connect(NamedColumns columns, CsvRow row, boolean numbered) {
        String from = columns.cell(row, "from");
        String to = columns.cell(row, "to");
        boolean thirdName = columns.heading("capacity").isEmpty()
                && columns.cell(row, "capacity").matches("\\p{L}.*");
        if (from.isEmpty() || to.isEmpty() || thirdName || !columns.surplus(row).isEmpty()) {
            throw new InputException("'" + row
                    + "' is no link: write two node names and, if you wish, a capacity; start a comment with #");
        }
        int capacity = NamedNetworkBuilder.capacity(columns.cell(row, "capacity"));
        boolean oneWay = LinkColumns.isOneWay(columns.cell(row, "direction"));
        List<String> sources = NameRange.expand(numbered ? Csv.plainDigits(from) : from);
        List<String> sinks = NameRange.expand(numbered ? Csv.plainDigits(to) : to);
        if (sources.size() > 1 && sinks.size() > 1 && sources.size() != sinks.size()) {
            throw new InputException("the ranges '" + from + "' and '" + to
                    + "' differ in length: two ranges are linked pair by pair, so make them equally long");
        }
        for (int i = 0; i < Math.max(sources.size(), sinks.size()); i++) {
            builder.connect(sources.get(i % sources.size()), sinks.get(i % sinks.size()), capacity, oneWay);
        }
    }
}
