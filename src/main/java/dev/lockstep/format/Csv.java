package dev.lockstep.format;

import dev.lockstep.input.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * Tables as people save them: cells apart by commas, semicolons, tabs or blanks, with empty rows and {@code #} comments
 * between them. {@link Columns} finds the header.
 */
public final class Csv {
    private static final CSVFormat WRITTEN =
            CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();

    /** Text that a spreadsheet would run as a formula, behind any number of the apostrophes that stop it. */
    private static final Pattern FORMULA = Pattern.compile("'*[=+\\-@\t\r].*", Pattern.DOTALL);

    private static final Pattern NUMBER = Pattern.compile("-?[0-9]+(\\.[0-9]+)?([eE][+-]?[0-9]+)?");

    /** A row that is not empty, with trimmed cells and without its trailing empty ones. Lines count from 1. */
    public record Row(int line, List<String> cells) {
        /** The cell of a column, or an empty one if the row has no such column. */
        public String cell(int column) {
            return column >= 0 && column < cells.size() ? cells.get(column) : "";
        }

        /** Runs an action on this row, and puts the row's place in front of any refusal. */
        public void within(Path file, Runnable action) {
            try {
                action.run();
            } catch (InputException e) {
                throw e.at(file + ":" + line);
            }
        }
    }

    private Csv() {}

    public static List<Row> read(Path file) {
        return parse(file, InputFile.text(file));
    }

    public static List<Row> parse(Path file, String text) {
        char separator = Cells.separator(text, List.of("csv", "tsv").contains(InputFile.extension(file)));
        List<Row> rows = new ArrayList<>();
        if (separator == Cells.BLANK) {
            int line = 0;
            for (String content : (Iterable<String>) text.lines()::iterator) {
                add(rows, ++line, Cells.words(Cells.withoutComment(content)));
            }
        } else {
            addDelimited(rows, file, text, separator);
        }
        return rows;
    }

    /** Writes one row. Text that a spreadsheet would take for a formula gets an apostrophe, which reading removes. */
    public static void write(Appendable out, List<?> cells) throws IOException {
        WRITTEN.printRecord(
                out, cells.stream().map(cell -> defused(String.valueOf(cell))).toArray());
    }

    public static void write(Appendable out, Object... cells) throws IOException {
        write(out, Arrays.asList(cells));
    }

    /** A whole number as a spreadsheet may show it, such as {@code 2.0} or {@code 2,00}, in plain digits. */
    public static String plainDigits(String cell) {
        return cell.replaceFirst("^([+-]?[0-9]+)[.,]0{1,2}$", "$1");
    }

    private static void addDelimited(List<Row> rows, Path file, String text, char separator) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true)
                .get();
        long line = 0;
        try (CSVParser parser = CSVParser.parse(Cells.withoutComments(text), format)) {
            for (CSVRecord row : parser) {
                line = parser.getCurrentLineNumber();
                add(rows, (int) line, row.toList());
            }
        } catch (IOException | UncheckedIOException e) {
            throw new InputException(file + ":" + (line + 1) + ": a quotation mark is never closed: add the other", e);
        }
    }

    private static void add(List<Row> rows, int line, List<String> typed) {
        List<String> cells = new ArrayList<>(typed);
        cells.replaceAll(cell -> restored(Cells.trimmed(cell)));
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        if (!cells.isEmpty() && !(line == 1 && cells.get(0).startsWith("sep="))) {
            rows.add(new Row(line, List.copyOf(cells)));
        }
    }

    private static String defused(String cell) {
        return FORMULA.matcher(cell).matches() && !NUMBER.matcher(cell).matches() ? "'" + cell : cell;
    }

    private static String restored(String cell) {
        return cell.startsWith("'") && FORMULA.matcher(cell).matches() ? cell.substring(1) : cell;
    }
}
