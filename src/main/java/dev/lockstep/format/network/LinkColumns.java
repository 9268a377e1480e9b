package dev.lockstep.format.network;

import dev.lockstep.format.CellSplitter;
import dev.lockstep.format.Csv;
import dev.lockstep.format.Csv.CsvRow;
import dev.lockstep.format.NamedColumns;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Quantities;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what the columns of a list of links mean, with or without a header. */
final class LinkColumns {
    private static final String FROM = "from source src sourcenode fromnode tail";
    private static final String TO = "to target dst dest destination targetnode tonode head";
    private static final Pattern MEASURE =
            Pattern.compile("(?i)(weight|cost|length|distance|latency|delay|bandwidth|bw|speed)(\\P{L}.*)?");

    private final NetworkFile file;
    private final Set<String> declared;
    private final Consumer<String> ignored;

    /** The headings of columns that mean nothing here go to {@code ignored}. */
    LinkColumns(NetworkFile file, Set<String> declared, Consumer<String> ignored) {
        this.file = file;
        this.declared = declared;
        this.ignored = ignored;
    }

    /** The rows on {@code linkLines} are never taken for titles. */
    List<LinkRow> read(List<CsvRow> rows, Set<Integer> linkLines) {
        Optional<NamedColumns> headed = NamedColumns.byHeader(
                        rows, FROM, TO, LinkAttributes.CAPACITY, LinkAttributes.DIRECTION, "type")
                .filter(found -> isHeader(found, rows));
        if (headed.isEmpty()) {
            return withoutHeader(rows.stream().map(LinkRow::positional).toList(), linkLines);
        }
        NamedColumns columns = headed.get();
        if (!columns.has("from") || !columns.has("to")) {
            throw new InputException(file + " lacks a column: head the two ends of a link from and to");
        }
        List<String> headings =
                headings(rows.stream().filter(columns::isHeader).findFirst().orElseThrow());
        int from = headings.indexOf(columns.heading("from"));
        int to = headings.indexOf(columns.heading("to"));
        return columns.skipTitles(file.path(), file.notes()).body().stream()
                .map(row -> LinkRow.headed(row, headings, from, to, ignored))
                .toList();
    }

    /** The last title may be a header in other words, and then says what the columns after the two names hold. */
    private List<LinkRow> withoutHeader(List<LinkRow> rows, Set<Integer> linkLines) {
        List<LinkRow> links = HeaderDetector.skip(file, rows, declared, linkLines);
        List<String> titles = links.size() < rows.size()
                ? headings(rows.get(rows.size() - links.size() - 1).row())
                : List.of();
        boolean hasBareCells =
                links.stream().anyMatch(link -> !link.attributes().capacity().isEmpty());
        boolean hasUnits = links.stream()
                .anyMatch(link -> FigureParser.isBandwidth(link.attributes().bandwidth()));
        if (hasBareCells && !hasUnits && titles.stream().skip(2).anyMatch(LinkColumns::isMeasure)) {
            List<String> headings = new ArrayList<>(titles);
            headings.replaceAll(LinkColumns::namedByUnit);
            if (!isMeasure(titles.get(2))) {
                headings.set(2, "capacity");
                noteCapacities();
            }
            if (headings.size() == 3
                    || (headings.size() == 4
                            && !isMeasure(titles.get(3))
                            && links.stream()
                                    .allMatch(link -> LinkAttributes.isDirection(
                                            link.row().cell(3))))) {
                headings.add(3, "direction");
            }
            return links.stream()
                    .map(link -> LinkRow.headed(link.row(), headings, 0, 1, ignored))
                    .toList();
        }
        if (file.use() != FigureUse.BYTES && mayBeWeights(links) && hasFractionalWeights(links)) {
            file.note(
                    "ignored the third column as weights, since it has fractions; a capacity is a whole number, and a bandwidth has its unit, as in 12.5GB/s");
            return links.stream().map(LinkRow::withoutCapacity).toList();
        }
        if (hasBareCells && ((titles.size() > 2 && !hasUnits) || mayBeWeights(links))) {
            noteCapacities();
        }
        return links;
    }

    /** Other tools write weights in the third column. They write no declarations, directions or bandwidths. */
    private boolean mayBeWeights(List<LinkRow> links) {
        List<LinkAttributes> attributes =
                links.stream().map(LinkRow::attributes).toList();
        return declared.isEmpty()
                && attributes.stream()
                        .allMatch(link ->
                                link.direction().isEmpty() && link.bandwidth().isEmpty())
                && attributes.stream()
                        .anyMatch(link -> !Csv.plainDigits(link.capacity()).matches("1?"));
    }

    /** A program writes a weight on every row. A fraction on some rows alone is more likely a slip, and is refused. */
    private static boolean hasFractionalWeights(List<LinkRow> links) {
        List<String> cells = links.stream()
                .map(link -> Csv.plainDigits(link.attributes().capacity()))
                .toList();
        return cells.size() > 1
                && cells.stream().allMatch(FigureParser::isBare)
                && !cells.stream().allMatch(CellSplitter::isInteger);
    }

    private void noteCapacities() {
        file.note("read the third column as the capacity, which is the number of parallel links; if it holds weights,"
                + " begin the file with the header 'from to weight'");
    }

    /** Nodes may be called {@code source} and {@code target}: then they turn up in other rows too. */
    private boolean isHeader(NamedColumns found, List<CsvRow> rows) {
        List<String> headings = List.of(found.heading("from"), found.heading("to"));
        boolean namesNodes = Stream.concat(
                        declared.stream(),
                        rows.stream()
                                .filter(row -> !found.isHeader(row))
                                .flatMap(row -> Stream.of(found.cell(row, "from"), found.cell(row, "to"))))
                .anyMatch(name -> !name.isEmpty() && headings.contains(name));
        return (found.has("from") || found.has("to")) && (found.has("capacity") || !namesNodes);
    }

    /** The cells of a header. Where blanks separate them, a unit in brackets is joined to its heading again. */
    private static List<String> headings(CsvRow header) {
        List<String> headings = new ArrayList<>();
        for (String cell : header.cells()) {
            if (headings.size() > 2 && cell.matches("[(\\[].*[)\\]]")) {
                headings.add(headings.remove(headings.size() - 1) + " " + cell);
            } else {
                headings.add(cell);
            }
        }
        return headings;
    }

    private static boolean isMeasure(String heading) {
        return MEASURE.matcher(heading).matches()
                || !LinkAttributes.unit(heading).isEmpty();
    }

    /** In a header in other words, the unit tells a bandwidth from a latency. */
    private static String namedByUnit(String heading) {
        String unit = LinkAttributes.unit(heading);
        return unit.isEmpty() ? heading : (Quantities.isBandwidthUnit(unit) ? "bandwidth " : "latency ") + unit;
    }
}
