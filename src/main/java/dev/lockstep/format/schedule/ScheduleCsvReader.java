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
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a schedule typed in a spreadsheet: a transfer a row, with its step or start, and either its path or its two ends. */
final class ScheduleCsvReader {
    private static final List<String> COLUMNS = List.of(
            "path route nodes",
            "from sender source src node",
            "to receiver destination dst dest",
            "via through",
            "origin",
            "target block",
            "chunk piece",
            "op operation",
            "vcs vc",
            "lanes lane");
    private static final Pattern PATH_SEPARATOR = Pattern.compile("[-=]*>|[→,;|/]");

    private static final Pattern DASH = Pattern.compile("[-–]");

    private final Path file;

    private final Consumer<String> notes;
    private final Network network;
    private final TransferDefaults defaults;
    private final ScheduleRows placed;

    /** The column that says when: {@code step} or {@code start}. */
    private final String when;

    /** The first rows wait here until the header has been looked for. Later ones are not kept. */
    private final List<CsvRow> top = new ArrayList<>();

    private NamedColumns columns = NamedColumns.inOrder(List.of());
    private int rowsSeen;

    ScheduleCsvReader(Path file, Problem problem, Consumer<String> notes) {
        this.file = file;

        this.notes = notes;
        network = problem.network();
        defaults = new TransferDefaults(network, problem.collective());
        placed = problem.model().isTimed()
                ? new TimedRows(problem)
                : new StepRows(problem, note -> notes.accept(file + ": " + note));
        when = placed.columns().get(0).split(" ", 2)[0];
    }

    Schedule read() {
        Csv.forEach(file, InputFile.text(file), this::take);
        if (rowsSeen < NamedColumns.MAX_TITLE_ROWS) {
            readTop();
        }
        return placed.schedule();
    }

    private void take(CsvRow row) {
        Limit.TRANSFERS.check("the table", ++rowsSeen);
        if (rowsSeen <= NamedColumns.MAX_TITLE_ROWS) {
            top.add(row);
        } else if (!columns.isHeader(row)) {
            row.within(file, () -> add(row));
        }
        if (rowsSeen == NamedColumns.MAX_TITLE_ROWS) {
            readTop();
        }
    }

    private void readTop() {
        columns = NamedColumns.byHeader(
                        top,
                        Stream.concat(placed.columns().stream(), COLUMNS.stream())
                                .toArray(String[]::new))
                .map(found -> found.skipTitles(file, notes))
                .orElseGet(() -> withoutHeader(top));
        if (!columns.has(when) || !(columns.has("path") || (columns.has("from") && columns.has(receiverColumn())))) {
            throw new InputException(file + " lacks a column: it needs " + when + " and path, or " + when
                    + ", from and to"
                    + (columns.unknownHeadings().contains("start") ? "; for starts, give --sync timed or --size" : ""));
        }
        if (!columns.unknownHeadings().isEmpty()) {
            notes.accept(file + ": ignored " + String.join(", ", columns.unknownHeadings()) + "; the columns read are "
                    + when + ", from, via, to, " + String.join(", ", TransferDefaults.KEYS));
        }
        for (CsvRow row : columns.body()) {
            row.within(file, () -> add(row));
        }
    }

    private NamedColumns withoutHeader(List<CsvRow> rows) {
        List<CsvRow> body = rows.stream()
                .dropWhile(row -> !CellSplitter.isInteger(StepRows.stepNumber(row.cell(0))))
                .toList();
        if (body.isEmpty()) {
            throw new InputException(
                    file + " lists no transfers: head two columns " + when + " and path, and fill them in");
        }
        if (body.size() < rows.size()) {
            notes.accept(file + ":" + body.get(0).line() + ": skipped the rows above as titles, and read each row as a "
                    + when + " followed by a path");
        }
        return NamedColumns.inOrder(body, when, "path");
    }

    private void add(CsvRow row) {

        String chunk = columns.cell(row, "chunk");
        String op = columns.cell(row, "op");
        Transfer transfer = defaults.complete(
                path(row),
                new Piece(
                        node(row, "origin"),
                        node(row, "target"),
                        chunk.isEmpty() ? 0 : Names.number("chunk", Csv.plainDigits(chunk), 0, Integer.MAX_VALUE),
                        op.isEmpty() ? Op.SUM : Names.parse(Op.class, "op", op)),
                byHop(row, "vcs"),
                byHop(row, "lanes"));
        placed.add(columns, row, transfer);
    }

    /** The path's cell and any cells past the last column; or, if there are none, from, via and to. */
    private int[] path(CsvRow row) {
        List<String> cells = new ArrayList<>(columns.surplus(row));
        if (!cells.isEmpty()
                && (!columns.isLast("path") || columns.cell(row, "path").isEmpty())) {
            throw new InputException(
                    "the row has more cells than the header: keep its path in one cell headed path, as in 0 1 2");
        }
        cells.add(0, columns.cell(row, "path"));
        if (cells.get(0).isEmpty()) {
            cells = List.of(columns.cell(row, "from"), columns.cell(row, "via"), columns.cell(row, receiverColumn()));
        }
        int[] path = cells.stream().flatMapToInt(this::nodes).toArray();
        if (path.length < 2) {
            throw new InputException("a path needs two nodes or more: list them all, from the sender to the receiver");
        }
        requireEnd(row, "from", path[0]);
        requireEnd(row, "to", path[path.length - 1]);
        return path;
    }

    /** In a table of sources and targets, the target is the receiver. */
    private String receiverColumn() {
        return columns.has("to") ? "to" : "target";
    }

    private void requireEnd(CsvRow row, String column, int end) {
        int stated = node(row, column);
        if (stated != TransferDefaults.UNSTATED && stated != end) {
            throw new InputException("the row goes " + column + " '" + network.name(stated) + "' but its path goes "
                    + column + " '" + network.name(end) + "': make the two agree");
        }
    }

    /** Names may hold blanks and hyphens, so text is split only as far as it must be to give known nodes. */
    private IntStream nodes(String text) {
        if (network.find(text) >= 0) {
            return IntStream.of(network.find(text));
        }
        List<String> words = CellSplitter.words(text);
        if (words.stream().allMatch(word -> network.find(word) >= 0)) {
            return words.stream().mapToInt(network::find);
        }
        if (text.matches("\\[.*]|\\(.*\\)")) {
            return nodes(text.substring(1, text.length() - 1));
        }
        List<String> parts = PATH_SEPARATOR.matcher(text).find()
                ? List.of(PATH_SEPARATOR.split(text, -1))
                : words.size() > 1 ? words : List.of(DASH.split(text, -1));
        return parts.size() == 1
                ? IntStream.of(network.node(Csv.plainDigits(text)))
                : parts.stream().map(CellSplitter::trimmed).flatMapToInt(this::nodes);
    }

    private int node(CsvRow row, String column) {
        String name = columns.cell(row, column);
        if (name.isEmpty()) {
            return TransferDefaults.UNSTATED;
        }
        return network.node(CellSplitter.nodeName(network, name));
    }

    private int @Nullable [] byHop(CsvRow row, String column) {
        String cell = columns.cell(row, column);
        return cell.isEmpty()
                ? null
                : Arrays.stream(cell.split("[\\s,;]+", -1))
                        .mapToInt(number -> Names.number(column, number, 0, Integer.MAX_VALUE))
                        .toArray();
    }
}
