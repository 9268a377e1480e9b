package dev.lockstep.format.network;

import dev.lockstep.format.CellSplitter;
import dev.lockstep.format.Csv.CsvRow;
import dev.lockstep.format.NamedColumns;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the columns from, to, capacity and direction in a list of links, with or without a header. */
final class LinkColumns {
    private static final String FROM = "from source src sourcenode fromnode tail";
    private static final String TO = "to target dst dest destination targetnode tonode head";
    private static final String CAPACITY = "capacity cap lanes links channels count multiplicity";
    private static final String DIRECTION = "direction oneway directed";
    private static final Pattern MEASURE =
            Pattern.compile("(?i)(weight|cost|length|distance|latency|delay|bandwidth|bw|speed)(\\P{L}.*)?");
    private static final Pattern ARROW = Pattern.compile("\\s*(<->|->|--|→)\\s*");
    private static final List<String> ONE_WAY = List.of("one-way", "oneway", "one way", "directed", "yes", "true", "1");
    private static final List<String> BOTH_WAYS =
            List.of("both", "two-way", "undirected", "bidirectional", "no", "false", "0", "");

    private final Path file;
    private final Set<String> declared;
    private final Consumer<String> notes;

    LinkColumns(Path file, Set<String> declared, Consumer<String> notes) {
        this.file = file;
        this.declared = declared;
        this.notes = notes;
    }

    NamedColumns find(List<CsvRow> rows) {
        Optional<NamedColumns> headed = NamedColumns.byHeader(rows, FROM, TO, CAPACITY, DIRECTION, "type")
                .filter(found -> isHeader(found, rows))
                .flatMap(found -> NamedColumns.byHeader(rows, FROM, TO, CAPACITY, directionHeadings(found)));
        if (headed.isEmpty()) {
            return withoutHeader(rows.stream().map(LinkColumns::withoutArrow).toList());
        }
        if (!headed.get().has("from") || !headed.get().has("to")) {
            throw new InputException(file + " lacks a column: head the two ends of a link from and to");
        }
        noteIgnored(headed.get().unknownHeadings());
        return headed.get().skipTitles(file, notes);
    }

    /** Gephi's column {@code Type} is the direction. Anyone else's is the kind of cable. */
    private static String directionHeadings(NamedColumns found) {
        boolean gephi =
                found.body().stream().anyMatch(row -> found.cell(row, "type").matches("(?i)(un)?directed"));
        return gephi ? DIRECTION + " type" : DIRECTION;
    }

    /** The last title may be a header in other words, and then says what the third column holds. */
    private NamedColumns withoutHeader(List<CsvRow> rows) {
        List<CsvRow> links = HeaderDetector.skip(file, rows, declared, notes);
        CsvRow title = links.size() < rows.size() ? rows.get(rows.size() - links.size() - 1) : new CsvRow(0, List.of());
        String heading = title.cell(2);
        if (!heading.isEmpty() && links.stream().anyMatch(link -> !link.cell(2).isEmpty())) {
            if (MEASURE.matcher(heading).matches()) {
                noteIgnored(List.of(heading));
                return NamedColumns.inOrder(links, "from", "to", "measure", "direction");
            }
            notes.accept(file + ": read the third column as the capacity, which is the number of parallel links");
        }
        return NamedColumns.inOrder(links, "from", "to", "capacity", "direction");
    }

    private void noteIgnored(List<String> headings) {
        if (!headings.isEmpty()) {
            notes.accept(file + ": ignored " + String.join(", ", headings)
                    + "; the columns read are from, to, capacity and direction");
        }
    }

    /** Nodes may be called {@code source} and {@code target}: then they turn up in other rows too. */
    private boolean isHeader(NamedColumns found, List<CsvRow> rows) {
        List<String> headings = List.of(found.heading("from"), found.heading("to"));
        boolean namesNodes = Stream.concat(
                        declared.stream(),
                        rows.stream().filter(row -> !found.isHeader(row)).flatMap(row -> ends(found, row)))
                .anyMatch(name -> !name.isEmpty() && headings.contains(name));
        return (found.has("from") || found.has("to")) && (found.has("capacity") || !namesNodes);
    }

    static Stream<String> ends(NamedColumns columns, CsvRow row) {
        return Stream.of(columns.cell(row, "from"), columns.cell(row, "to"));
    }

    static boolean isOneWay(String direction) {
        String folded = Names.fold(direction);
        if (!ONE_WAY.contains(folded) && !BOTH_WAYS.contains(folded)) {
            throw Names.unknown("direction", direction, List.of("one-way", "both"));
        }
        return ONE_WAY.contains(folded);
    }

    /** Puts {@code a -> b 2}, {@code a->b 2} and {@code a b one-way} into the order of the columns. */
    private static CsvRow withoutArrow(CsvRow row) {
        List<String> cells = new ArrayList<>(row.cells());
        Matcher arrow = ARROW.matcher(cells.get(0));
        if (arrow.find() && arrow.start() > 0 && arrow.end() < cells.get(0).length() && isArrowMeant(row, arrow)) {
            String joined = cells.remove(0);
            cells.addAll(0, List.of(joined.substring(0, arrow.start()), arrow.group(1), joined.substring(arrow.end())));
        }
        if ((cells.size() == 3 || cells.size() == 4)
                && (ARROW.matcher(cells.get(1)).matches() || cells.get(1).equals("-"))) {
            String direction = List.of("->", "→").contains(cells.remove(1)) ? "one-way" : "both";
            cells.add(direction);
        }
        String last = Names.fold(cells.get(cells.size() - 1));
        if (cells.size() == 3
                && !CellSplitter.isInteger(last)
                && (ONE_WAY.contains(last) || BOTH_WAYS.contains(last))) {
            cells.add(2, "");
        }
        return new CsvRow(row.line(), cells);
    }

    /** Two hyphens inside a word may be part of a name, so they link only where the row has no second name. */
    private static boolean isArrowMeant(CsvRow row, Matcher arrow) {
        return !arrow.group(1).equals("--") || row.cells().size() == 1;
    }
}
