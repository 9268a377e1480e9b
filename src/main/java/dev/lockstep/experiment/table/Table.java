package dev.lockstep.experiment.table;

import dev.lockstep.experiment.plan.CaseKey;
import dev.lockstep.format.Csv;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A table that is written as CSV, Markdown and LaTeX. The CSV may have more and plainer columns than the others. */
final class Table<T> {
    private static final String NUMERIC = "[-0-9./%– ]*";

    private enum Visibility {
        ALL,
        DATA,
        SHOWN,
        LINK
    }

    private record Column(String heading, Visibility visibility, List<String> cells) {
        boolean numeric() {
            return cells.stream().allMatch(cell -> cell.matches(NUMERIC));
        }
    }

    private final String name;
    private final String title;
    private final String caption;
    private final List<T> items;
    private final List<Column> columns = new ArrayList<>();

    /** A table with a line for each item. The name is that of its files. */
    Table(String name, String title, String caption, List<T> items) {
        this.name = name;
        this.title = title;
        this.caption = caption;
        this.items = items;
    }

    String name() {
        return name;
    }

    boolean isEmpty() {
        return items.isEmpty();
    }

    Table<T> column(String heading, Function<T, ?> cell) {
        return add(heading, Visibility.ALL, cell);
    }

    /** A column for each key, with the values of the item's row. */
    Table<T> keys(List<CaseKey> keys, Function<T, CaseResult> row) {
        keys.forEach(key -> column(key.toString(), item -> row.apply(item).value(key)));
        return this;
    }

    /** A column of the CSV file alone. */
    Table<T> data(String heading, Function<T, ?> cell) {
        return add(heading, Visibility.DATA, cell);
    }

    /** A column for readers alone. */
    Table<T> shown(String heading, Function<T, ?> cell) {
        return add(heading, Visibility.SHOWN, cell);
    }

    /** A column of the Markdown alone, whose cells are Markdown already. */
    Table<T> links(String heading, Function<T, ?> cell) {
        return add(heading, Visibility.LINK, cell);
    }

    String csv() {
        List<Column> used = used(Visibility.ALL, Visibility.DATA);
        StringBuilder text = new StringBuilder();
        try {
            for (int line = -1; line < items.size(); line++) {
                Csv.write(text, cells(used, line, (column, cell) -> cell));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /** A section of a page. */
    String section() {
        return "## " + title + "\n\n" + Markup.markdown(caption) + " Also as " + Markup.link("CSV", name + ".csv")
                + " and " + Markup.link("LaTeX", name + ".tex") + ".\n\n" + markdown();
    }

    String markdown() {
        List<Column> used = used(Visibility.ALL, Visibility.SHOWN, Visibility.LINK);
        List<String> lines = IntStream.range(-1, items.size())
                .mapToObj(line -> cells(
                        used,
                        line,
                        (column, cell) -> column.visibility == Visibility.LINK ? cell : Markup.markdown(cell)))
                .map(cells -> "| " + String.join(" | ", cells) + " |")
                .collect(Collectors.toCollection(ArrayList::new));
        lines.add(
                1,
                used.stream()
                        .map(column -> column.numeric() ? "--:" : "---")
                        .collect(Collectors.joining("|", "|", "|")));
        return String.join("\n", lines);
    }

    String latex(String experiment, String provenance) {
        List<Column> used = used(Visibility.ALL, Visibility.SHOWN);
        return new LatexTable(
                        used.stream().map(Column::heading).toList(),
                        used.stream().map(Column::numeric).toList(),
                        IntStream.range(0, items.size())
                                .mapToObj(line -> cells(used, line, (column, cell) -> cell))
                                .toList())
                .floats(title + ": " + experiment, caption + " " + provenance);
    }

    private Table<T> add(String heading, Visibility visibility, Function<T, ?> cell) {
        columns.add(new Column(
                heading,
                visibility,
                items.stream().map(cell).map(String::valueOf).toList()));
        return this;
    }

    private List<Column> used(Visibility... visibilities) {
        return columns.stream()
                .filter(column -> List.of(visibilities).contains(column.visibility))
                .toList();
    }

    /** Line -1 has the headings. */
    private static List<String> cells(List<Column> used, int line, BiFunction<Column, String, String> escape) {
        return used.stream()
                .map(column -> escape.apply(column, line < 0 ? column.heading : column.cells.get(line)))
                .toList();
    }
}
