package dev.lockstep.format.network;

import dev.lockstep.format.Cells;
import dev.lockstep.format.Columns;
import dev.lockstep.format.Csv;
import dev.lockstep.format.Csv.Row;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads a network with a link a row, from {@code .edges} or CSV. A row is two names, then optionally a capacity and a
 * direction; {@code a -> b} is one-way. Rows that start with {@code switches:} or {@code terminals:} declare nodes.
 */
final class EdgeList {
    private static final String[] COLUMNS = {
        "from source src sourcenode fromnode tail",
        "to target dst dest destination targetnode tonode head",
        "capacity cap lanes links channels count multiplicity",
        "direction oneway directed type"
    };
    private static final List<String> ONE_WAY = List.of("one-way", "oneway", "one way", "directed", "yes", "true", "1");
    private static final List<String> BOTH_WAYS =
            List.of("both", "two-way", "undirected", "bidirectional", "no", "false", "0", "");
    private static final Pattern DECLARATION = Pattern.compile("(?i)(switch(?:es)?|terminals?):(\\s.*)?");
    private static final Pattern ARROW = Pattern.compile("\\s*(<->|->|--|→)\\s*");

    /** The attributes that NetworkX appends to each line of an edge list, of which the capacity is kept. */
    private static final Pattern ATTRIBUTES = Pattern.compile("(?m)[ \\t]\\{(?:.*'capacity': ([^,}]*))?.*}[ \\t]*$");

    private final Path file;
    private final Consumer<String> notes;
    private final Wiring wiring;
    private final Set<String> declared = new HashSet<>();

    private EdgeList(Path file, Consumer<String> notes) {
        this.file = file;
        this.notes = notes;
        wiring = new Wiring(file.toString());
    }

    static Network read(Path file, String text, Consumer<String> notes) {
        return new EdgeList(file, notes)
                .read(Csv.parse(file, ATTRIBUTES.matcher(text).replaceAll(" $1")));
    }

    private Network read(List<Row> rows) {
        List<Row> links = new ArrayList<>();
        for (Row row : rows) {
            Matcher declaration = DECLARATION.matcher(row.cell(0));
            if (declaration.matches()) {
                row.within(file, () -> declare(declaration, row));
            } else {
                links.add(row);
            }
        }
        Columns columns = columns(links);
        boolean numbered = columns.body().stream()
                .flatMap(row -> ends(columns, row))
                .allMatch(name -> !declared.contains(name) && Cells.isInteger(Csv.plainDigits(name)));
        for (Row row : columns.body()) {
            row.within(file, () -> connect(columns, row, numbered));
        }
        return wiring.build(notes);
    }

    private Columns columns(List<Row> rows) {
        Optional<Columns> headed = Columns.byHeader(rows, COLUMNS).filter(found -> isHeader(found, rows));
        if (headed.isEmpty()) {
            List<Row> links = rows.stream().map(EdgeList::withoutArrow).toList();
            return Columns.inOrder(Titles.skip(file, links, declared, notes), COLUMNS);
        }
        if (!headed.get().has("from") || !headed.get().has("to")) {
            throw new InputException(file + " lacks a column: head the two ends of a link from and to");
        }
        List<String> unknown = headed.get().unknownHeadings();
        if (!unknown.isEmpty()) {
            notes.accept(file + ": ignored " + String.join(", ", unknown)
                    + "; the columns read are from, to, capacity and direction");
        }
        return headed.get();
    }

    /** Nodes may be called {@code source} and {@code target}: then they turn up in other rows too. */
    private boolean isHeader(Columns found, List<Row> rows) {
        List<String> headings = List.of(found.heading("from"), found.heading("to"));
        boolean namesNodes = Stream.concat(
                        declared.stream(),
                        rows.stream().filter(row -> !found.isHeader(row)).flatMap(row -> ends(found, row)))
                .anyMatch(name -> !name.isEmpty() && headings.contains(name));
        return (found.has("from") || found.has("to")) && (found.has("capacity") || !namesNodes);
    }

    private static Stream<String> ends(Columns columns, Row row) {
        return Stream.of(columns.cell(row, "from"), columns.cell(row, "to"));
    }

    private void declare(Matcher declaration, Row row) {
        List<String> words = new ArrayList<>(Cells.words(declaration.group(2) == null ? "" : declaration.group(2)));
        words.addAll(row.cells().subList(1, row.cells().size()));
        words.stream()
                .map(word -> word.replaceFirst("[,;]$", ""))
                .filter(word -> !word.isEmpty())
                .flatMap(word -> NameRange.expand(word).stream())
                .forEach(name -> {
                    declared.add(name);
                    wiring.add(name, Names.fold(declaration.group(1)).startsWith("s"));
                });
    }

    /** Where all nodes are numbered, {@code 2.0} is node 2. */
    private void connect(Columns columns, Row row, boolean numbered) {
        String from = columns.cell(row, "from");
        String to = columns.cell(row, "to");
        if (from.isEmpty() || to.isEmpty() || !columns.surplus(row).isEmpty()) {
            throw new InputException("'" + row
                    + "' is no link: write two node names and, if you wish, a capacity; start a comment with #");
        }
        int capacity = Wiring.capacity(columns.cell(row, "capacity"));
        boolean oneWay = isOneWay(columns.cell(row, "direction"));
        List<String> sources = NameRange.expand(numbered ? Csv.plainDigits(from) : from);
        List<String> sinks = NameRange.expand(numbered ? Csv.plainDigits(to) : to);
        if (sources.size() > 1 && sinks.size() > 1 && sources.size() != sinks.size()) {
            throw new InputException("the ranges '" + from + "' and '" + to
                    + "' differ in length: two ranges are linked pair by pair, so make them equally long");
        }
        for (int i = 0; i < Math.max(sources.size(), sinks.size()); i++) {
            wiring.connect(sources.get(i % sources.size()), sinks.get(i % sinks.size()), capacity, oneWay);
        }
    }

    private static boolean isOneWay(String direction) {
        String folded = Names.fold(direction);
        if (!ONE_WAY.contains(folded) && !BOTH_WAYS.contains(folded)) {
            throw Names.unknown("direction", direction, List.of("one-way", "both"));
        }
        return ONE_WAY.contains(folded);
    }

    /** Puts {@code a -> b 2}, {@code a->b 2} and {@code a b one-way} into the order of the columns. */
    private static Row withoutArrow(Row row) {
        List<String> cells = new ArrayList<>(row.cells());
        Matcher arrow = ARROW.matcher(cells.get(0));
        if (arrow.find() && arrow.start() > 0 && arrow.end() < cells.get(0).length() && isArrowMeant(row, arrow)) {
            String joined = cells.remove(0);
            cells.addAll(0, List.of(joined.substring(0, arrow.start()), arrow.group(1), joined.substring(arrow.end())));
        }
        if (cells.size() >= 3 && ARROW.matcher(cells.get(1)).matches()) {
            String direction = List.of("->", "→").contains(cells.remove(1)) ? "one-way" : "both";
            cells.add(direction);
        }
        String last = Names.fold(cells.get(cells.size() - 1));
        if (cells.size() == 3 && !Cells.isInteger(last) && (ONE_WAY.contains(last) || BOTH_WAYS.contains(last))) {
            cells.add(2, "");
        }
        return new Row(row.line(), cells);
    }

    /** Two hyphens inside a word may be part of a name, so they link only where the row has no second name. */
    private static boolean isArrowMeant(Row row, Matcher arrow) {
        return !arrow.group(1).equals("--") || row.cells().size() == 1;
    }
}
