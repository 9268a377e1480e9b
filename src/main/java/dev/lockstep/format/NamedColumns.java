package dev.lockstep.format;

import dev.lockstep.format.Csv.CsvRow;
import dev.lockstep.input.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A table's rows with its columns found by name. A column is declared as its name followed by any synonyms, such as
 * {@code "from source src"}. Headings match in any case, whatever their punctuation or a unit in brackets.
 */
public final class NamedColumns {
    /** How far down a header may stand. */
    public static final int MAX_TITLE_ROWS = 20;

    private final Map<String, Integer> positions;
    private final List<CsvRow> titles;
    private final List<String> headings;
    private final List<CsvRow> body;

    private NamedColumns(
            Map<String, Integer> positions, List<CsvRow> titles, List<String> headings, List<CsvRow> body) {
        this.positions = positions;
        this.titles = titles;
        this.headings = headings;
        this.body = body;
    }

    /** Looks near the top for a header: a row that names two or more of the columns. See {@link #skipTitles}. */
    public static Optional<NamedColumns> byHeader(List<CsvRow> rows, String... columns) {
        for (int i = 0; i < Math.min(rows.size(), MAX_TITLE_ROWS); i++) {
            List<String> headings = rows.get(i).cells();
            Map<String, Integer> positions = match(headings, columns);
            if (positions.size() >= 2) {
                List<CsvRow> body = rows.stream()
                        .skip(i + 1L)
                        .filter(row -> !row.cells().equals(headings))
                        .toList();
                return Optional.of(new NamedColumns(positions, rows.subList(0, i), headings, body));
            }
        }
        return Optional.empty();
    }

    /** Takes the columns of a table without a header to stand in the declared order. */
    public static NamedColumns inOrder(List<CsvRow> rows, String... columns) {
        Map<String, Integer> positions = new HashMap<>();
        for (String column : columns) {
            positions.put(column.split(" ", 2)[0], positions.size());
        }
        return new NamedColumns(positions, List.of(), List.of(), rows);
    }

    /** Tells the user of each row above the header, and refuses one that looks like the rows below it. */
    public NamedColumns skipTitles(Path file, Consumer<String> notes) {
        for (CsvRow title : titles) {
            if (title.cells().size() > 1 && title.cells().stream().allMatch(this::looksLikeData)) {
                throw aboveHeader(file, title);
            }
            notes.accept(title.skipped(file));
        }
        return this;
    }

    /** For a table whose data can be told for certain: refuses such a row above the header. */
    public NamedColumns requireTitles(Path file, Predicate<CsvRow> isData) {
        titles.stream().filter(isData).findFirst().ifPresent(row -> {
            throw aboveHeader(file, row);
        });
        return this;
    }

    /** The rows below the header. */
    public List<CsvRow> body() {
        return body;
    }

    /** Whether a row is the header again, as where two tables were pasted together. */
    public boolean isHeader(CsvRow row) {
        return row.cells().equals(headings);
    }

    /** The heading of a column as the file spells it, or an empty one. */
    public String heading(String column) {
        return cell(new CsvRow(0, headings), column);
    }

    public boolean has(String column) {
        return positions.containsKey(column);
    }

    public boolean isLast(String column) {
        return positions.getOrDefault(column, -1) == width() - 1;
    }

    /** A row's cell in a column, or an empty one if the table has no such column. */
    public String cell(CsvRow row, String column) {
        return row.cell(positions.getOrDefault(column, -1));
    }

    /** The cells of a row that lie to the right of the last column. */
    public List<String> surplus(CsvRow row) {
        return row.cells()
                .subList(Math.min(width(), row.cells().size()), row.cells().size());
    }

    /** The headings that name none of the columns. */
    public List<String> unknownHeadings() {
        return IntStream.range(0, headings.size())
                .filter(i -> !positions.containsValue(i) && !headings.get(i).isEmpty())
                .mapToObj(headings::get)
                .toList();
    }

    private boolean looksLikeData(String cell) {
        return cell.matches("\\P{L}*\\p{N}\\P{L}*")
                || body.stream().anyMatch(row -> row.cells().contains(cell));
    }

    private static InputException aboveHeader(Path file, CsvRow row) {
        return new InputException(file + ":" + row.line() + ": '" + row
                + "' stands above the header: move the header to the top, or start this row with # if it is a title");
    }

    private int width() {
        return Math.max(headings.size(), positions.size());
    }

    private static Map<String, Integer> match(List<String> headings, String... columns) {
        List<String> keys = new ArrayList<>(headings);
        keys.replaceAll(heading -> heading.toLowerCase(Locale.ROOT).replaceAll("[(\\[].*|[^\\p{L}\\p{N}]", ""));
        Map<String, Integer> positions = new HashMap<>();
        for (String column : columns) {
            List<String> names = List.of(column.split(" ", -1));
            names.stream()
                    .map(keys::indexOf)
                    .filter(position -> position >= 0 && !positions.containsValue(position))
                    .findFirst()
                    .ifPresent(position -> positions.put(names.get(0), position));
        }
        return positions;
    }
}
