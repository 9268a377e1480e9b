package dev.lockstep.format.network;

import dev.lockstep.format.Csv.CsvRow;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A row of an edge list, sorted into what its cells mean.
 *
 * @param row the cells, for messages
 * @param wellFormed whether it has two names and no cell without a meaning
 */
record LinkRow(CsvRow row, String from, String to, LinkAttributes attributes, boolean wellFormed) {
    private static final Pattern ARROW = Pattern.compile("\\s*(<->|->|--|→)\\s*");

    /** Reads a row without a header: two names, a capacity and a direction, with figures known by their units. */
    static LinkRow positional(CsvRow row) {
        List<String> cells = new ArrayList<>(row.cells());
        String arrow = removeArrow(cells);
        List<String> rest = new ArrayList<>(joinUnits(cells.subList(Math.min(2, cells.size()), cells.size())));
        boolean startsWithFigure = !rest.isEmpty() && FigureParser.hasUnit(rest.get(0));
        String bandwidth = remove(rest, FigureParser::isBandwidth);
        String latency = remove(rest, FigureParser::isLatency);
        String direction =
                remove(rest, cell -> !cell.isEmpty() && !FigureParser.isBare(cell) && LinkAttributes.isDirection(cell));
        boolean oneFigure = bandwidth.isEmpty() != latency.isEmpty();
        // A bare number that follows one figure is the other figure.
        String capacity = rest.isEmpty() || (oneFigure && startsWithFigure) ? "" : rest.remove(0);
        String bare =
                oneFigure ? remove(rest, cell -> cell.matches("[+-]?[.,]?[0-9].*") && !FigureParser.hasUnit(cell)) : "";
        rest.removeIf(String::isEmpty);
        if (direction.isEmpty() && arrow.isEmpty()) {
            direction = remove(rest, cell -> cell.matches("\\p{L}.*") || LinkAttributes.isDirection(cell));
        }
        CsvRow ends = new CsvRow(row.line(), cells);
        return new LinkRow(
                row,
                ends.cell(0),
                ends.cell(1),
                new LinkAttributes(capacity, arrow, bandwidth, latency)
                        .over(new LinkAttributes("", direction, bare, bare)),
                rest.isEmpty()
                        && (arrow.isEmpty() || direction.isEmpty())
                        && !FigureParser.hasUnit(capacity)
                        && !capacity.matches("\\p{L}.*|-[->]"));
    }

    /** Reads a row below a header, which has the ends of the link in two given columns. */
    static LinkRow headed(CsvRow row, List<String> headings, int from, int to, Consumer<String> ignored) {
        List<String> cells = row.cells().size() > headings.size() ? joinUnits(row.cells()) : row.cells();
        Map<String, String> values = new LinkedHashMap<>();
        for (int column = 0; column < Math.min(headings.size(), cells.size()); column++) {
            if (column != from && column != to && !headings.get(column).isEmpty()) {
                values.putIfAbsent(headings.get(column), cells.get(column));
            }
        }
        CsvRow joined = new CsvRow(row.line(), cells);
        return new LinkRow(
                row,
                joined.cell(from),
                joined.cell(to),
                LinkAttributes.named(values, ignored),
                cells.size() <= headings.size());
    }

    Stream<String> ends() {
        return Stream.of(from, to);
    }

    LinkRow withoutCapacity() {
        return new LinkRow(
                row,
                from,
                to,
                new LinkAttributes("", attributes.direction(), attributes.bandwidth(), attributes.latency()),
                wellFormed);
    }

    boolean isLink() {
        return wellFormed && !from.isEmpty() && !to.isEmpty();
    }

    /** Makes one cell of a number and the unit that a blank parted from it. */
    private static List<String> joinUnits(List<String> cells) {
        List<String> joined = new ArrayList<>();
        for (String cell : cells) {
            int last = joined.size() - 1;
            if (last >= 0 && FigureParser.isUnit(cell) && FigureParser.isBare(joined.get(last))) {
                joined.set(last, joined.get(last) + cell);
            } else {
                joined.add(cell);
            }
        }
        return joined;
    }

    /** Takes the arrow out of {@code a -> b} or {@code a->b}, and returns the direction that it shows, if any. */
    private static String removeArrow(List<String> cells) {
        Matcher arrow = ARROW.matcher(cells.get(0));
        if (arrow.find() && arrow.start() > 0 && arrow.end() < cells.get(0).length() && isArrowMeant(cells, arrow)) {
            String joined = cells.remove(0);
            cells.addAll(0, List.of(joined.substring(0, arrow.start()), arrow.group(1), joined.substring(arrow.end())));
        }
        if (cells.size() >= 3
                && (ARROW.matcher(cells.get(1)).matches() || cells.get(1).equals("-"))) {
            return List.of("->", "→").contains(cells.remove(1)) ? "one-way" : "both";
        }
        return "";
    }

    /** Two hyphens inside a word may be part of a name, so they link only where the row has no second name. */
    private static boolean isArrowMeant(List<String> cells, Matcher arrow) {
        return !arrow.group(1).equals("--") || cells.size() == 1 || FigureParser.hasUnit(cells.get(1));
    }

    /** Takes out the first cell that passes a test, or returns an empty text. */
    private static String remove(List<String> cells, Predicate<String> test) {
        Optional<String> found = cells.stream().filter(test).findFirst();
        found.ifPresent(cells::remove);
        return found.orElse("");
    }
}
