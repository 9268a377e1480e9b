package dev.lockstep.format;

import dev.lockstep.input.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * Tables as people save them: cells apart by commas, semicolons, tabs or blanks, with empty rows and {@code #} comments
 * between them. {@link NamedColumns} finds the header.
 */
public final class Csv {
    private static final CSVFormat WRITTEN =
            CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();

    /** Text that a spreadsheet would run as a formula, behind any number of the apostrophes that stop it. */
    private static final Pattern FORMULA = Pattern.compile("'*[=+\\-@\t\r].*", Pattern.DOTALL);

    private static final Pattern NUMBER = Pattern.compile("-?[0-9]+(\\.[0-9]+)?([eE][+-]?[0-9]+)?");

    private static final Pattern SPELT_NUMBER =
            Pattern.compile("[+-]?\\p{Nd}{1,18}([.,](0{1,2}|0{4,18})|([.,][0-9]{1,18})?[eE][+-][0-9]{2})?");

    /** A comma before exactly three digits may group thousands, unless only a zero precedes it. */
    private static final Pattern DECIMAL_COMMA =
            Pattern.compile("^([+-]?(?:0(?=,)|[0-9]+(?!,[0-9]{3}(?![0-9])))),(?=[0-9])");

    /** A row that is not empty, with trimmed cells and without its trailing empty ones. Lines count from 1. */
    public record CsvRow(int line, List<String> cells) {
        /** The cell of a column, or an empty one if the row has no such column. */
        public String cell(int column) {
            return column >= 0 && column < cells.size() ? cells.get(column) : "";
        }

        /** The cells as a message quotes them. */
        @Override
        public String toString() {
            return String.join(cells.contains("") ? "," : " ", cells);
        }

        /** The note that tells the user that this row was not read. */
        public String skipped(Path file) {
            return file + ":" + line + ": skipped '" + this + "' as a title";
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

    public static List<CsvRow> read(Path file) {
        return parse(file, InputFile.text(file));
    }

    public static List<CsvRow> parse(Path file, String text) {
        List<CsvRow> rows = new ArrayList<>();
        forEach(file, text, rows::add);
        return rows;
    }

    /** Hands over the rows one at a time, for a table too long to keep. */
    public static void forEach(Path file, String text, Consumer<CsvRow> action) {
        boolean spreadsheet = List.of("csv", "tsv").contains(InputFile.extension(file));
        char separator = CellSplitter.separator(text, spreadsheet);
        if (separator == CellSplitter.BLANK) {
            int line = 0;
            for (String content : (Iterable<String>) text.lines()::iterator) {
                add(action, file, ++line, CellSplitter.ofTypedLine(content));
            }
        } else {
            addDelimited(action, file, CellSplitter.withoutComments(text, spreadsheet), separator);
        }
    }

    /** Writes one row. Text that a spreadsheet would take for a formula gets an apostrophe, which reading removes. */
    public static void write(Appendable out, List<?> cells) throws IOException {
        WRITTEN.printRecord(
                out,
                cells.stream().map(cell -> escapeFormula(String.valueOf(cell))).toArray());
    }

    public static void write(Appendable out, Object... cells) throws IOException {
        write(out, Arrays.asList(cells));
    }

    /**
     * A whole number as a spreadsheet or NumPy may write it, such as {@code 2.0}, {@code 2,00} or {@code 2E+00}, in plain
     * digits. Other text is left as it is, and so is {@code 2.000}, which may be two thousand.
     */
    public static String plainDigits(String cell) {
        if (CellSplitter.isInteger(cell) || !SPELT_NUMBER.matcher(cell).matches()) {
            return cell;
        }
        BigDecimal number = new BigDecimal(cell.replace(',', '.')).stripTrailingZeros();
        return number.scale() <= 0 ? number.toPlainString() : cell;
    }

    /** A figure with a point in place of its decimal comma. */
    public static String withDecimalPoint(String figure) {
        return DECIMAL_COMMA.matcher(figure).replaceFirst("$1.");
    }

    private static void addDelimited(Consumer<CsvRow> action, Path file, String text, char separator) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true)
                .get();
        long line = 0;
        try (CSVParser parser = CSVParser.parse(text, format)) {
            for (CSVRecord row : parser) {
                line = parser.getCurrentLineNumber();
                add(action, file, (int) line, row.toList());
            }
        } catch (IOException | UncheckedIOException e) {
            throw new InputException(file + ":" + (line + 1) + ": a quotation mark is never closed: add the other", e);
        }
    }

    private static void add(Consumer<CsvRow> action, Path file, int line, List<String> typed) {
        List<String> cells = new ArrayList<>(typed);
        cells.replaceAll(cell -> unescapeFormula(CellSplitter.trimmed(cell)));
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        if (cells.isEmpty()
                || cells.get(0).startsWith("```")
                || (line == 1 && cells.get(0).startsWith("sep="))) {
            return;
        }
        for (String cell : cells) {
            if (CellSplitter.startsWithError(cell)) {
                throw new InputException(file + ":" + line + ": " + cell + " is a spreadsheet's error: mend that cell");
            }
        }
        action.accept(new CsvRow(line, List.copyOf(cells)));
    }

    private static String escapeFormula(String cell) {
        return FORMULA.matcher(cell).matches() && !NUMBER.matcher(cell).matches() ? "'" + cell : cell;
    }

    private static String unescapeFormula(String cell) {
        return cell.startsWith("'") && FORMULA.matcher(cell).matches() ? cell.substring(1) : cell;
    }
}
